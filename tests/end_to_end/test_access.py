"""Secrets, other origins, proxies, and what the server tells its operator."""

import json
import re
import subprocess

from prometheus_client.parser import text_string_to_metric_families

from tests.end_to_end.forms import FORM, form, plot
from tests.end_to_end.harness import WorkspaceCase

TOKEN, KEY = "t0ken-of-the-writer", "key-of-a-reader"
SIGNED = {"Authorization": f"Bearer {TOKEN}"}
PAGE = "https://maps.example.org"
HILL = "/v1/scenes/hill"
EDIT = {"op": "clear", "at": [325400, 5103600], "radius": 5}

# JSON::Validator holds the document against the specification's own schema, and follows its references.
VALIDATE = """use JSON::Validator; use Mojo::JSON 'decode_json'; local $/;
print "$_\n" for @{JSON::Validator->new->schema(decode_json(<STDIN>))->schema->errors}"""
HOLES = dict(id="hill", name="fern", z="3", x="0", y="0", format="png", edit="1")
REQUIRED = dict(pixel=[0, 0], at=[325400, 5103600])
TINY = dict(width=8, height=8, quality="draft")


def faults_of(document):
    return subprocess.check_output(["perl", "-e", VALIDATE], input=json.dumps(document), text=True)


class Access(WorkspaceCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.workspace.environment |= {"VERDURE_TOKEN": TOKEN, "VERDURE_KEY": KEY}
        pages = f"--cors {PAGE}/,http://b.test --public-url {PAGE}/woods/"
        cls.server = cls.serve(f"hill.json --private --store store {pages}")
        cls.document = cls.server.ask(f"/openapi.json?key={KEY}").json()

    def test_a_private_server_answers_only_health_with_no_secret(self):
        for target in ["/healthz", "/readyz"]:
            self.assertEqual(self.server.ask(target).status, 200)
        for target in ["/", "/metrics", "/v1/scenes", "/v1/scenes/none", "/none", f"{HILL}?key={TOKEN}"]:
            self.assert_problem(self.server.ask(target), 401, "Bearer")
        for wrong in ["", TOKEN[:-1], TOKEN * 2, KEY]:
            self.assertEqual(self.server.ask(HILL, Authorization=f"Bearer {wrong}").status, 401)
        self.assertIn("private", self.server.ask(HILL, **SIGNED).headers["Cache-Control"])

    def test_the_key_reads_but_does_not_write(self):
        self.assertEqual(self.server.ask(f"{HILL}/edits?key={KEY}").status, 200)
        self.assertEqual(self.server.ask(f"{HILL}/pick?pixel=0,0&key={KEY}", "POST", "{}").status, 200)
        self.assertEqual(self.server.ask(f"{HILL}/edits?key={KEY}", "POST", json.dumps(EDIT)).status, 401)
        self.assertEqual(self.server.ask(f"{HILL}/edits/1?key={KEY}", "DELETE").status, 401)

    def test_only_listed_origins_may_read_and_a_preflight_needs_no_secret(self):
        asked = self.server.ask(f"{HILL}/edits", "OPTIONS", Origin=PAGE, Access_Control_Request_Method="POST")
        self.assertEqual((asked.status, asked.headers["Access-Control-Allow-Origin"]), (204, PAGE))
        self.assertIn("Authorization", asked.headers["Access-Control-Allow-Headers"])
        for origin, allowed in [("http://b.test", "http://b.test"), (f"{PAGE}.test", None)]:
            headers = self.server.ask(HILL, Origin=origin).headers
            self.assertEqual((headers["Access-Control-Allow-Origin"], headers["Vary"]), (allowed, "Origin"))

    def test_settings_that_could_not_work_are_refused(self):
        self.assert_refused("serve --public-url maps.example.org", "--public-url", "https://")
        self.assert_refused(f"serve --cors {PAGE}/page", "--cors", "origins such as")
        self.assert_refused(f"serve --key {TOKEN}", "must differ")
        locked = self.workspace.run("serve --private", VERDURE_TOKEN="", VERDURE_KEY="")
        self.assertIn("shut everyone out", locked.stderr)

    def test_the_log_has_a_json_line_for_each_request_and_no_secret(self):
        self.server.ask(f"/a%0A%22%FF?key={KEY}", X_Request_Id="mine-1", **SIGNED)
        made_up = self.server.ask(HILL, X_Request_Id="not <plain>").headers["X-Request-Id"]
        self.assertRegex(made_up, "^[0-9a-f]{16}$")
        events = {event.get("id"): event for event in map(json.loads, self.server.log().splitlines())}
        self.assertEqual((events["mine-1"]["path"], events["mine-1"]["status"]), ('/a\n"\ufffd', 404))
        self.assertEqual(events[made_up]["status"], 401)
        self.assertNotRegex(self.server.log(), f"{TOKEN}|{KEY}")

    def test_a_secret_in_a_mistyped_path_is_not_logged(self):
        for tail in f"&key={KEY}", f"%3Fkey={KEY}", f"&key={KEY[:-1]}", f"/{TOKEN}":
            self.assertEqual(self.server.ask(f"{HILL}/tiles.json{tail}").status, 401)
        self.assertIn(f"{HILL}/tiles.json&key=", self.server.log())
        self.assertNotRegex(self.server.log(), f"{TOKEN}|{KEY[:-1]}")

    def test_a_secret_is_not_quoted_from_a_broken_config_file_or_a_path_encoded_twice(self):
        (self.workspace.folder / "cut.json").write_text('{"token": "SuperSecret\n}')
        refusal = self.workspace.run("serve --config cut.json").stderr
        self.assertIn("line", refusal)
        self.assertNotIn("SuperSecret", refusal)
        server = self.serve("hill.json --key a+b/SECRET")
        server.ask("/tiles.json%253Fkey%253Da%252Bb%252FSECRET")
        server.stop()
        self.assertIn("/tiles.json", server.log())
        self.assertNotIn("SECRET", server.log())

    def test_a_key_alone_makes_a_server_private_and_stays_under_tls(self):
        server = self.serve("hill.json --token 100%41")
        self.assertEqual(server.ask(HILL).status, 401)
        self.assertEqual(server.ask(HILL, Authorization="Bearer 100%41").status, 200)
        self.assertEqual(server.ask(HILL, Authorization="Bearer 100A").status, 401)
        for headers, scheme in [
            ({}, "http"),
            ({"X-Forwarded-Proto": "https"}, "https"),
            ({"X-Forwarded-Proto": "HTTPS, http"}, "https"),
            ({"Forwarded": "for=192.0.2.1;proto=https, proto=http"}, "https"),
        ]:
            [url] = server.ask(f"{HILL}/tiles.json?key={KEY}", Host="maps.test", **headers).json()["tiles"]
            self.assertRegex(url, f"^{scheme}://maps.test/.*key={KEY}")

    def test_prometheus_reads_the_metrics(self):
        def answers():
            families = text_string_to_metric_families(self.server.ask("/metrics", **SIGNED).body.decode())
            samples = next(family.samples for family in families if family.name == "verdure_requests")
            return sum(each.value for each in samples if each.labels == {"route": "species", "status": "401"})

        self.server.ask("/v1/species")
        before = answers()
        self.server.ask("/v1/species")
        self.assertEqual(answers(), before + 1)

    def test_the_openapi_document_is_valid(self):
        self.assertEqual(self.document["servers"], [{"url": f"{PAGE}/woods"}])
        self.assertEqual(faults_of(self.document), "")
        self.assertIn("responses", faults_of(self.document | {"paths": {"/": {"get": {}}}}))

    def test_each_documented_operation_answers_as_documented(self):
        for pattern, operations in self.document["paths"].items():
            path = pattern.format(**HOLES)
            for method, operation in operations.items():
                with self.subTest(f"{method} {pattern}"):
                    self.check_operation(path, method.upper(), operation)
            allowed = set(self.server.ask(path, "PATCH", **SIGNED).headers["Allow"].lower().split(", "))
            self.assertEqual(allowed - {"head"}, set(operations))

    def check_upload(self, method, operation):
        path = "/v1/render.png" if method == "POST" else "/v1/scenes/sent"
        body = None if method == "DELETE" else form(("trees", "plot.csv", plot()), *TINY.items())
        self.assertEqual(self.server.ask(f"{path}?key={KEY}", method, body, Content_Type=FORM).status, 401)
        self.assertEqual(operation["security"], [{"token": []}])
        answer = self.server.ask(path, method, body, Content_Type=FORM, **SIGNED)
        documented = operation["responses"][str(answer.status)]
        if body:
            self.assertIn(answer.headers.get_content_type(), documented["content"])
            parts = operation["requestBody"]["content"]["multipart/form-data"]["schema"]["properties"]
            self.assertLessEqual({"trees", *TINY}, set(parts))

    def check_operation(self, path, method, operation):
        names = [each["name"] for each in operation["parameters"] if each["in"] == "query"]
        if method in ("PUT", "DELETE") and path == HILL or path == "/v1/render.png":
            return self.check_upload(method, operation)
        if method == "POST":
            names += operation["requestBody"]["content"]["application/json"]["schema"].get("properties", [])
        values = {name: value for name, value in (TINY | REQUIRED).items() if name in names}
        query = "&".join(f"{name}={re.sub(r'[][ ]', '', str(value))}" for name, value in values.items())
        target, body = (path, json.dumps(values or EDIT)) if method == "POST" else (f"{path}?{query}", None)

        self.assertEqual(self.server.ask(target, method, body).status == 401, bool(operation["security"]))
        answer = self.server.ask(target, method, body, **SIGNED)
        documented = operation["responses"][str(answer.status)]
        self.assertIn(answer.headers.get_content_type(), documented["content"])
        for name in set(names) - {"revision", *values}:
            refusal = self.server.ask(f"{path}?{query}&{name}=%7B", **SIGNED).json()
            self.assertEqual(refusal.get("parameter"), name)
            self.assertNotIn("unknown parameter", refusal["detail"])
