# As .github/workflows/thumbnails.yml. It draws every view of scenes/*.json, and fails if one no longer
# looks like its namesake in approved/.
name: Thumbnails
on: [push, pull_request]
permissions:
  contents: read

jobs:
  thumbnails:
    runs-on: ubuntu-latest
    container:
      image: registry.example.com/verdure:0.2.0  # Where you pushed it.
      options: --user root  # To write to the runner's workspace.
    env:
      XDG_CACHE_HOME: /var/cache
      MESA_SHADER_CACHE_DIR: /var/cache/verdure
    steps:
      - uses: actions/checkout@v4
      # A bake is named by its contents, so an old cache is never wrong.
      - uses: actions/cache@v4
        with:
          path: /var/cache/verdure
          key: verdure-0.2.0-${{ hashFiles('scenes/**') }}
          restore-keys: verdure-0.2.0-
      - name: Draw
        run: verdure render scenes/*.json --all-views --width 480 --height 270 -o thumbnails/ --contact-sheet sheet.jpg
      - name: Compare
        run: |
          mkdir -p differences
          status=0
          for approved in approved/*.png; do
            [ -e "$approved" ] || continue
            name=${approved#approved/}
            verdure compare "$approved" "thumbnails/$name" --max-percent 0.1 --diff "differences/$name" || status=$?
          done
          exit $status
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: thumbnails
          path: |
            sheet.jpg
            thumbnails/
            differences/
