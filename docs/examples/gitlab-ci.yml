# As .gitlab-ci.yml. It draws every view of scenes/*.json, and fails if one no longer looks like its
# namesake in approved/.
thumbnails:
  image:
    name: registry.example.com/verdure:0.2.0  # Where you pushed it.
    entrypoint: [""]
  variables:
    # GitLab caches only what is in the project's folder.
    XDG_CACHE_HOME: $CI_PROJECT_DIR/.cache
    MESA_SHADER_CACHE_DIR: $CI_PROJECT_DIR/.cache/verdure
  # A bake is named by its contents, so an old cache is never wrong.
  cache:
    key: verdure-0.2.0
    paths: [.cache/verdure]
    when: always
  before_script:
    - mkdir -p .cache && cp -ru /var/cache/verdure .cache/  # The plants that the image has baked.
  script:
    - verdure render scenes/*.json --all-views --width 480 --height 270 -o thumbnails/ --contact-sheet sheet.jpg
    - |
      mkdir -p differences
      status=0
      for approved in approved/*.png; do
        [ -e "$approved" ] || continue
        name=${approved#approved/}
        verdure compare "$approved" "thumbnails/$name" --max-percent 0.1 --diff "differences/$name" || status=$?
      done
      exit $status
  artifacts:
    when: always
    paths: [sheet.jpg, thumbnails/, differences/]
