"""The header fields that browsers, caches and proxies send and expect."""

import gzip
import time
from email.utils import parsedate_to_datetime

from tests.end_to_end.harness import WorkspaceCase

HILL = "/v1/scenes/hill"


class Protocol(WorkspaceCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.server = cls.serve("hill.json")

    def test_every_answer_has_its_date(self):
        for target in HILL, "/none":
            before = int(time.time())
            date = self.server.ask(target).headers["Date"]
            self.assertRegex(date, r"^\w{3}, \d\d \w{3} \d{4} \d\d:\d\d:\d\d GMT$")
            self.assertTrue(before <= parsedate_to_datetime(date).timestamp() <= time.time(), date)

    def test_ranges_and_long_cookies_are_ignored(self):
        whole = self.server.ask(HILL).body
        for headers in {"Range": "items=0-4"}, {"Range": "bytes=9-0"}, {"Cookie": "a=" + "b" * 29_000}:
            answer = self.server.ask(HILL, **headers)
            self.assertEqual((answer.status, answer.body), (200, whole))

    def test_large_json_and_csv_are_compressed_under_a_tag_of_their_own(self):
        for target in "/openapi.json", f"{HILL}/plants.csv", f"{HILL}/plants.geojson":
            plain, packed = self.server.ask(target), self.server.ask(target, Accept_Encoding="br, GZIP;q=0.5")
            self.assertEqual(packed.headers["Content-Encoding"], "gzip")
            self.assertEqual(gzip.decompress(packed.body), plain.body)
            self.assertLess(len(packed.body), len(plain.body) / 2)
            self.assertNotEqual(packed.headers["ETag"], plain.headers["ETag"])
            for held in plain, packed:
                again = self.server.ask(target, Accept_Encoding="gzip", If_None_Match=held.headers["ETag"])
                self.assertEqual((again.status, again.headers["ETag"]), (304, held.headers["ETag"]))
                self.assertEqual({again.headers["Vary"], held.headers["Vary"]}, {"Accept-Encoding"})
            self.assertEqual(self.server.ask(target, If_None_Match=packed.headers["ETag"]).body, plain.body)

    def test_nothing_else_is_compressed(self):
        for target, accepted in [
            ("/openapi.json", "gzip;q=0, *"),
            ("/openapi.json", "br"),
            ("/healthz", "gzip"),
            (f"{HILL}/render.png?width=64&height=64&quality=draft", "gzip"),
        ]:
            answer = self.server.ask(target, Accept_Encoding=accepted)
            self.assertEqual((answer.status, answer.headers["Content-Encoding"]), (200, None))
