// Bringing results to life, and printing them whole.

const printers = new WeakMap(); // for each table or list of words, what draws it for paper

function showResults(root) {
  const boxes = root.querySelectorAll(":is(.table, .words, .plot):not(.scripted)");
  for (const box of boxes) {
    if (!box.querySelector("script")) continue;
    box.classList.add("scripted");
    if (box.matches(".plot")) showPlot(box);
    else printers.set(box, box.matches(".table") ? showTable(box) : showWords(box));
  }
}

function prepareForPaper() {
  for (const card of document.querySelectorAll("details.sublexicon:not([open])")) {
    card.classList.add("opened-for-paper");
    card.open = true;
  }
  for (const box of document.querySelectorAll(".table, .words")) {
    if (printers.has(box) && !box.closest("[hidden]") && !box.querySelector(".on-paper")) {
      const whole = element("div", "on-paper");
      for (const part of printers.get(box)()) whole.append(part);
      box.querySelector(".list, .scroll").before(whole);
    }
    markBreaks(box);
  }
}

function returnToScreen() {
  for (const card of document.querySelectorAll(".opened-for-paper")) {
    card.classList.remove("opened-for-paper");
    card.open = false;
  }
  for (const whole of document.querySelectorAll(".on-paper")) whole.remove();
}

addEventListener("beforeprint", prepareForPaper);
addEventListener("afterprint", returnToScreen);
document.addEventListener("click", ({ target }) => {
  if (target.matches("button.members")) openMembers(target);
});
