"""The diagram, the reader's view and the escaping of a page."""

import json
from pathlib import Path

from browser_rig import LIBRARY, BrowserTest, revenant
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

HOSTILE = "</script><img src=x onerror=alert(1)>"


class Pages(BrowserTest):
    def test_says_which_attempt_did_what_and_when(self):
        self.open_replay("zombie.json", "--seed=1")
        self.assertRegex(self.find("h1").text, r"no-zombie broke at 30\.\d+ s: .* from attempt 1\.0")
        self.assertRegex(" ".join(self.texts(".story tr")), "FAULT pauses.*zombie attempt 1.0 puts")
        self.assertRegex(self.find(".files .wrong").text, r"✗ part-1-0\nattempt 1\.0, not accepted")
        self.assertRegex(self.find("#replay").text, "revenant replay .*zombie.json --seed 1")
        self.assertIn("pause", self.find("ol").text)
        self.assertIn("stage 0", self.find("main").text)
        self.assertEqual(self.evaluate("run.attempts.filter(a => a.givenUp).map(a => a.label)"), ["1.0"])
        self.assertEqual(self.evaluate("new Set(events.map(e => e.inSlice)).size"), 2)

    def test_the_slider_shows_what_a_reader_sees(self):
        for committer, counts in (("lifespan-rename", [0, 1, 2]), ("snapshot", [0, 2, 2])):
            self.open_replay("small.json", "--seed=1", "--set=faults=none", "--set=committer=" + committer)
            self.find("#instant").send_keys(Keys.HOME)
            for count in counts:
                self.assertEqual(len(self.texts(".files li")), count, committer)
                self.find("#later").click()
            colours = self.evaluate("[...document.querySelectorAll('.files li')].map(f => f.style.background)")
            self.assertEqual(len(set(colours)), 2)

    def test_the_slider_shows_the_rows_that_a_program_reads(self):
        driver = str(LIBRARY.parents[1] / "tests/programs/scripts/versions.py")
        committer = {"command": ["python3", "-B", driver, "serializable", "tears"], "writers": 1, "initial_keys": [1, 2]}
        committer["operations"] = [{"do": "upsert", "keys": [2]}]
        Path("table.json").write_text(json.dumps({"committer": committer, "faults": "none"}))
        self.open_replay(Path("table.json").resolve(), "--seed=1", "--allow-command")
        self.find("#instant").send_keys(Keys.HOME)
        for heading, cells in (
            ("the table: 2 rows", "1 initial 2 initial"),
            ("✗ the table: 1 row", "1 initial"),
            ("the table: 2 rows", "1 initial 2 upsert-1"),
        ):
            self.find("#later").click()
            self.assertEqual(self.find("#tables h3").text, heading)
            self.assertEqual(" ".join(self.texts("#tables td")), cells)

    def test_works_by_keyboard(self):
        self.open_replay("zombie.json", "--seed=1")
        for _ in range(40):
            if self.browser.switch_to.active_element.get_attribute("id") == "diagram":
                break
            ActionChains(self.browser).send_keys(Keys.TAB).perform()
        press = lambda *keys: ActionChains(self.browser).send_keys(*keys).perform()
        press(Keys.HOME, Keys.RIGHT, Keys.RIGHT)
        self.assertRegex(self.find("#details").text, "^Event 3 ")
        press("n")
        self.assertRegex(self.find("#details").text, r"attempt 1\.0 starts\nAttempt 1\.0 .* a zombie from 30")
        self.assertIn("attempt 1.0 starts", self.find(".story [aria-current]").text)
        whole = self.picture()
        press("+", "+")
        self.assertNotEqual(self.picture(), whole)
        press("0")
        self.assertEqual(self.picture(), whole)

    def test_a_click_gives_details(self):
        self.open_replay("zombie.json", "--seed=1")
        self.assertIn("FAULT pauses", self.click("(f => [axis.xOf(f.from), lanes.byHost[f.host].line])(run.faults[0])"))
        zombie = "(a => [axis.xOf(a.givenUp), lanes.barOf(a).top + 5])(run.attempts.find(a => a.givenUp))"
        self.assertRegex(self.click(zombie), r"^Attempt 1\.0 on worker-\d.*not accepted")
        for option in ("#true-time", "#only-slice"):
            before = self.picture()
            self.find(option).click()
            self.assertNotEqual(self.picture(), before)

    def test_names_and_rows_stay_text(self):
        rows = {"columns": {HOSTILE: "text", "k": "bigint"}, "rows": [[HOSTILE, 1]], "bucketed_by": ["k"], "buckets": 1}
        sql = f"""CREATE TABLE "{HOSTILE}" WITH (partitioned_by = ARRAY['{HOSTILE}']) AS SELECT * FROM t"""
        scenario = {"tables": {"t": rows}, "sql": sql, "committer": "direct", "check": ["abortable"]}
        name = "<img src=x>#%.json"
        Path(name).write_text(json.dumps(scenario))
        revenant("run", name, "--no-shrink", "--out", name + ".out", "--html=sweep.html")
        self.open("sweep.html")
        self.assertIn(name, self.find("h1").text)
        self.assertIn("Never hit:", self.find("main").text)
        self.assertEqual(self.texts("img"), [])
        self.browser.find_element(By.PARTIAL_LINK_TEXT, "violated").click()
        self.assertIn("1 row extra", self.texts("h3"))
        self.assertIn(HOSTILE, self.texts("th"))
        self.assertIn(HOSTILE, self.texts("td"))
        self.assertIn(HOSTILE, self.find("#tables h3").text)
        self.assertEqual(self.texts("img"), [])

        vary = json.dumps({HOSTILE: {HOSTILE: {}, "=1": {}}})
        revenant("study", name, "--seeds=2", "--set=study.vary=" + vary, "--html=study.html")
        self.open("study.html")
        self.assertIn(HOSTILE, self.find("svg").get_attribute("textContent"))
        self.assertEqual(self.texts("img"), [])

    def test_each_violated_cell_of_the_matrix_opens_its_report(self):
        result = revenant("matrix", "--committer=v2", "--store=hdfs", "--seeds=24", "--faults=0", "--no-shrink", "--html=pages/matrix.html")
        violated = [cell["property"] for cell in result["cells"] if cell["verdict"] == "violated"]
        self.open("pages/matrix.html")
        links = [each.get_attribute("href") for each in self.browser.find_elements(By.CSS_SELECTOR, "a.cell")]
        self.assertEqual(len(links), len(violated))
        self.assertGreater(len(links), 0)
        for link in links:
            self.browser.get(link)
            self.assertIn(" broke", self.find("h1").text)

    def test_the_work_of_a_frame_is_bounded_at_100000_events(self):
        result = self.open_replay("studies/recovery.json", "--seed=1", "--set=faults.mtbf=2h")
        self.assertGreater(result["events"], 100_000)
        self.assertEqual(self.evaluate("events.length"), result["events"])
        self.assertLess(self.evaluate("document.querySelectorAll('*').length"), 2000)
        strokes = self.evaluate("""(() => {
            let count = 0;
            const pen = canvas.getContext('2d');
            pen.stroke = pen.fillRect = () => ++count;
            paint();
            return count;
        })()""")
        self.assertTrue(500 < strokes < 10_000, strokes)
