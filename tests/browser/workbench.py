"""The workbench as its user works it."""

from playwright.sync_api import expect

NOUNS = "kat\tkats\nmap\tmaps\nbuk\tbuks\ndog\tdogz\nbed\tbedz\npen\tpenz\n"
DROP = """([selector, name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector(selector).dispatchEvent(event);
    return event.defaultPrevented;
}"""


class Workbench:
    def __init__(self, page):
        self.page, self.keys = page, page.keyboard
        self.settle()

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def settle(self):
        """Until everything is saved, read and drawn."""
        expect(self["#tasks [aria-selected=true]"]).to_be_visible()
        expect(self["#editor[aria-busy=true], #saving:text-is('Saving…')"]).to_have_count(0)

    def click(self, name, within="body"):
        self[within].get_by_role("button", name=name).first.click()
        self.settle()

    def control(self, label):
        labelled = self["label:visible"].filter(has_text=label)
        return labelled.first.locator("input, select, textarea")

    def set(self, label, value):
        control = self.control(label)
        if isinstance(value, bool):
            control.set_checked(value)
        elif control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(value)
        self.settle()

    def task(self, title):
        self["#tasks"].get_by_role("tab", name=title).click()
        self.settle()

    def slot(self, label):
        self["#slots"].get_by_role("tab", name=label).first.click()
        self.settle()

    def give(self, label, name, data):
        self.slot(label)
        content = data if isinstance(data, bytes) else data.encode()
        with self.page.expect_response("**/files/*?name=*"):
            self["#choose-file"].set_input_files({"name": name, "mimeType": "", "buffer": content})
        self.settle()

    def drop(self, selector, name, text):
        assert self.page.evaluate(DROP, [selector, name, text])

    def example(self, title):
        self.click("Examples")
        self.click(title, "dialog")
        expect(self["#about"]).to_be_visible()
        self.settle()

    def cell(self, row, column):
        """Both are counted from 1."""
        number = self.page.locator(f".tabulator-row-header:text-is('{row}')")
        return self[".tabulator-row"].filter(has=number).locator(f"[tabulator-field=c{column - 1}]")

    def type(self, text):
        first, *others = text.split("\t")
        self.keys.type(first)
        for cell in others:
            self.keys.press("Tab")
            self.keys.type(cell)

    def paste(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.keys.press("Control+v")

    def start(self):
        with self.page.expect_response("**/projects/*/runs/*"):
            self["#run"].click()
        self.settle()

    def run(self):
        self.start()
        return self.report()

    def report(self):
        expect(self["#progress"]).to_be_hidden()
        expect(self["#reports .headline"].first).to_be_visible()
        return self["#reports"]

    def learn(self, pairs=NOUNS, name="nouns.tsv"):
        self.give("Word pairs", name, pairs)
        return self.run()

    def likeliest(self):
        """In each model, the best form of the word that is being tried."""
        return self["#word-answers .forms > .form:first-child"]

    def download(self, name):
        with self.page.expect_download() as download:
            self.click(name, "#reports")
        return download.value.path()
