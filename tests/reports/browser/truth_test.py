"""The pages of a sweep and of the matrix say what happened, to someone who has read nothing else."""

import os
import shutil
import subprocess
from pathlib import Path

from browser_rig import LIBRARY, BrowserTest, revenant
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By


class Truth(BrowserTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        os.symlink(shutil.which("revenant"), "own-revenant")
        words = ["./own-revenant", "run", LIBRARY / "orders.json", "--set=committer=lifespan-rename", "--html=sweep.html"]
        subprocess.run(words, capture_output=True, check=False)

    def open_case(self, name):
        self.open("sweep.html")
        row = next(each for each in self.browser.find_elements(By.CSS_SELECTOR, "tr") if each.text.startswith(name + "\n"))
        row.find_element(By.TAG_NAME, "a").click()
        return self.find("main").text

    def test_every_overview_names_what_was_tested_and_explains_it(self):
        pins = ["--set=committer=snapshot", "--set=store=hdfs"]
        Path("shard.json").write_bytes(subprocess.check_output(["revenant", "run", LIBRARY / "small.json", *pins, "--shard=1/1", "--json"]))
        for words in (["explore", LIBRARY / "small.json", *pins], ["fuzz", "--runs=200", *pins], ["merge", "shard.json"]):
            revenant(*words, "--html=overview.html")
            self.open("overview.html")
            self.assertRegex(self.find(".subject").text, "the committer snapshot.* --set committer=snapshot store=hdfs")
        self.open("sweep.html")
        self.assertIn("the committer lifespan-rename", self.find(".subject").text)
        self.assertRegex(self.find("main").text, "(?s)silent if all.*no-zombie\nreaders never see.*A probe names")

    def test_a_row_that_stays_is_permanent(self):
        for name in ("settles", "abortable"):
            self.assertIn("In totals, permanently; the job was reported as aborted", self.open_case(name))
            self.assertEqual(len(self.texts(".files .wrong")), 1)

    def test_a_leftover_is_dated_when_the_janitor_misses_it(self):
        self.open_case("clean")
        self.assertRegex(self.find("h1").text, r"clean broke at 3\d\.")
        self.assertRegex(" ".join(self.texts(".story tr")), "begins an upload.*FAULT crashes.*✗ the janitor's last pass")

    def test_missing_rows_have_their_columns_and_their_file(self):
        text = self.open_case("rows")
        self.assertRegex(self.find("h1").text, r"miss 1 row \(\w+=")
        self.assertIn("The input was shrunk too", text)
        self.assertRegex(self.find(".files .missing").text, "^✗ missing: part-0-0")
        self.find("#earlier").click()
        self.find("#earlier").click()
        self.assertEqual((len(self.texts(".files li")), self.texts(".files .wrong")), (1, []))

    def test_the_attempt_with_the_wrong_bytes_stands_out(self):
        self.open_case("no-zombie")
        labels = self.evaluate("""(() => {
            const texts = [];
            canvas.getContext('2d').fillText = text => texts.push(text);
            paint();
            return texts;
        })()""")
        self.assertRegex("\n".join(each for each in labels if each.startswith("✗ ")), r"^✗ (attempt )?0\.0\b.*\n✗ violation$")
        self.assertRegex(self.find("ol").text, "^pause on worker-0: pauses")

    def test_the_command_works_from_the_pages_folder(self):
        self.open_case("no-zombie")
        done = subprocess.run(self.find("#replay").text, shell=True, cwd="revenant-out", capture_output=True, text=True, check=False)
        self.assertIn("the digest is the one in the case", done.stdout)
        self.assertEqual(self.find("#case").get_attribute("href"), self.browser.current_url.replace(".html", ".json"))

    def test_the_controls_agree_with_the_drawing_after_back_and_forward(self):
        self.open_case("no-zombie")
        self.evaluate("addEventListener('unload', () => {})")  # The browser then loads it anew.
        self.find("#true-time").click()
        self.find("#only-slice").click()
        self.find("#instant").send_keys(Keys.HOME)
        self.browser.back()
        self.browser.forward()
        shown = self.evaluate("['true-time', 'only-slice'].map(id => document.getElementById(id).checked).concat(slider.valueAsNumber)")
        self.assertEqual(shown, self.evaluate("[axis.isToScale, lanes.onlySlice, selected]"))

    def test_keys_need_no_focus_and_a_faults_label_selects_it(self):
        self.open_case("no-zombie")
        ActionChains(self.browser).send_keys("p").perform()
        self.assertIn("accepts attempt 0.1", self.find(".story [aria-current]").text)
        self.assertIn("FAULT pauses", self.click("(each => [each.x + each.width - 4, each.y + 7])(faultLabels[0])"))

    def test_follows_the_dark_mode(self):
        self.open_case("no-zombie")
        seen = []
        for mode in ("dark", "light"):
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [{"name": "prefers-color-scheme", "value": mode}]})
            self.evaluate("0")
            page = self.evaluate("parseInt(getComputedStyle(document.documentElement).backgroundColor.slice(4))")
            corner = "(copy => (copy.drawImage(canvas, 0, 0), copy.getImageData(1, 1, 1, 1).data[0]))"
            seen.append((page, self.evaluate(corner + "(new OffscreenCanvas(2, 2).getContext('2d'))")))
        self.assertEqual(seen, [(20, 20), (255, 255)])

    def test_the_matrix_fits_and_gives_each_cell_its_own_effort(self):
        revenant("matrix", "--committer=v1", "--store=s3", "--seeds=40", "--faults=0", "--no-shrink", "--html=matrix.html")
        self.open("matrix.html")
        self.assertEqual(self.evaluate("(grid => grid.scrollWidth - grid.clientWidth)(document.querySelector('.grid .wide'))"), 0)
        self.assertEqual(self.find(".grid td").value_of_css_property("position"), "sticky")
        self.assertRegex(self.find("main").text, "consistent, following-query not tested, since")
        cell = self.find("a.cell[href*=same-table]")
        self.assertIn("without any fault", cell.text)
        cell.click()
        self.assertRegex(self.find("main").text, "(?s)without any fault.*Job 1, at the same time as job 2 and into the same table")
