// Lists of words with probability bars. Each word opens into its tableau.

const WORDS_ON_A_PAGE = 20;
const FEW_WORDS = 6; // need no search
const MOST_OPEN = 2; // in a list of no more, the tableaux are open from the start

function percent(share) {
  if (share > 0.9995 && share < 1) return ">99.9%";
  return share > 0 && share < 0.0005 ? "<0.1%" : `${(100 * share).toFixed(1)}%`;
}

function formLine([form, probability, observed]) {
  const fill = element("span", "");
  fill.style.width = `${100 * (probability ?? observed)}%`;
  const shares = [];
  if (observed !== undefined) shares.push(`observed ${percent(observed)}`);
  if (probability !== null) shares.push(`${shares.length ? "predicted " : ""}${percent(probability)}`);
  const bar = element("span", probability === null ? "bar undecided" : "bar", fill);
  return [element("bdi", "form", form), bar, element("span", "number", shares.join(", "))];
}

function wordSummary([input, attributes, forms, undecided]) {
  const name = element("span", "", element("bdi", "form base", input));
  for (const remark of [attributes, undecided]) {
    if (remark) name.append(" ", element("span", "faint", remark));
  }
  const lines = forms.flatMap(formLine);
  if (!forms.length && !undecided) lines.push(element("span", "faint", "no operation applies"));
  const hasObserved = forms.some(([, , observed]) => observed !== undefined);
  return element("summary", "", name, element("span", hasObserved ? "forms observed" : "forms", ...lines));
}

function tableauColumn(numbers, texts) {
  const [className, heading, ...cells] = numbers.map((number) => texts[number]);
  const content = (text) => (["form", "text"].includes(className) ? element("bdi", "", text) : text);
  return { className, heading: () => content(heading), cell: (row) => content(cells[row]), size: cells.length };
}

function nearestLine([form, ...pairs]) {
  return element("p", "faint", element("bdi", "form", form), " resembles ", element("bdi", "form", pairs.join(", ")));
}

// On the screen a tableau scrolls sideways. On paper it is set in blocks.
function tableauParts(tableau, texts, onPaper) {
  if (tableau === undefined) return [element("p", "faint", "The report has no room for this tableau.")];
  if (tableau === null) return [];
  const [packedColumns, blocks, notes, nearest] = tableau;
  const textsOf = (numbers) => numbers.map((number) => texts[number]);
  const columns = packedColumns.map((numbers) => tableauColumn(numbers, texts));
  const rows = upTo(columns[0].size);
  const parts = onPaper
    ? blocks.map((block) => grid("tableau", block.map((column) => columns[column]), rows))
    : [scrollBox("Tableau", grid("tableau", columns, rows))];
  if (notes.length) parts.push(element("p", "faint", textsOf(notes).join(" ")));
  return [...parts, ...nearest.map(textsOf).map(nearestLine)];
}

function searchColumns(words) {
  const inputs = words.map(([input]) => input);
  const forms = words.map(([, , listed]) => listed.map(([form]) => form).join("\0"));
  const remarks = words.map(([, attributes, , undecided]) => `${attributes}\0${undecided}`);
  return [inputs, forms, remarks].map((texts) => ({ texts }));
}

// Gives what draws the whole list for paper.
function showWords(box) {
  const { words, tableaux, texts, mostPrinted } = packedData(box);
  const everyWord = upTo(words.length);
  const opened = new Set(words.length <= MOST_OPEN ? everyWord : []);

  function wordOnScreen(number) {
    const word = element("details", "word", wordSummary(words[number]));
    const addTableau = () => word.append(...tableauParts(tableaux[number], texts, false));
    word.open = opened.has(number);
    if (word.open) addTableau();
    word.addEventListener("toggle", () => {
      if (word.open) opened.add(number);
      else opened.delete(number);
      if (word.children.length === 1) addTableau();
    });
    return word;
  }

  function wordOnPaper(number) {
    const word = element("div", "word", wordSummary(words[number]));
    const hasTableau = number < Math.min(mostPrinted, tableaux.length) || opened.has(number);
    if (hasTableau) word.append(...tableauParts(tableaux[number], texts, true));
    return word;
  }

  const list = element("div", "list");
  const pages = pager(WORDS_ON_A_PAGE, "word", (numbers) => list.replaceChildren(...numbers.map(wordOnScreen)));
  box.querySelector(".unscripted").after(list);
  pages.show(everyWord);
  if (words.length > FEW_WORDS) {
    const search = searchBox(box.dataset.label);
    const columns = searchColumns(words);
    search.addEventListener("input", () => pages.show(matching(columns, everyWord, search.value)));
    list.before(element("div", "controls", search, pages.controls));
  }

  const cut = `Tableaux are printed for the first ${mostPrinted} words, and for any that you open.`;
  const notes = () => (tableaux.length > mostPrinted ? [element("p", "faint", cut)] : []);
  return () => [...notes(), ...everyWord.map(wordOnPaper)];
}
