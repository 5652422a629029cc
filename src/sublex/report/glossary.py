"""The terms of the reports in plain words, by subject. A word may mean another thing elsewhere."""

import re
from collections.abc import Mapping

_CONSTRAINT = "A pattern that a form can violate, once or several times."

PAIRS = {
    "base": "The form that a word starts from, such as a singular.",
    "derivative": "The form that is made from the base, such as its plural.",
    "operation": "All that must be done to a base to get its derivative.",
    "constraint": _CONSTRAINT,
}
SUBLEXICONS = PAIRS | {
    "sublexicon": "All the training words that take the same operation.",
    "process": "One part of an operation, such as a suffix or a vowel change.",
    "step": "A set of processes, of which a word takes one. A word goes through the steps in turn.",
    "derivation": "One way of making a derivative from a base. Two ways may give the same form.",
    "exception": "A word whose change is too rare to extend to others. Its form is remembered.",
    "weight": "What one violation costs. Above 0 it tells against a form, and below 0 for it.",
    "strength": "The size of a weight. A strength of 1 changes the odds by a factor of 2.7.",
    "bias": (
        "The cost of a derivation's processes in themselves, and of taking them together, whatever "
        "the word sounds like."
    ),
    "resemblance": (
        "The cost of how the word begins or ends: below 0 if it is like the training words that "
        "take these processes."
    ),
    "competition": (
        "The cost of having strong rivals. At each step, it is the log of the sum of exp(−cost) "
        "over the processes that could apply. What all the rows share is left out."
    ),
}
TABLEAUX = {
    "constraint": _CONSTRAINT,
    "tableau": "A table of an input's candidates, and of how each violates the constraints.",
    "candidate": "A form that an input might come out as. The winner is the one that it does.",
    "ranking": "An order of the constraints. A ≫ B means that A decides before B is asked.",
    "stratum": "Constraints that are ranked together. Stratum 1 is the highest.",
    "family": (
        "Markedness judges the candidate alone. IO faithfulness compares it with the input, and OO "
        "faithfulness with the base."
    ),
    "Support": "Each winner beside each of its losers, with the one that each constraint prefers.",
    "clone": (
        "A copy of a constraint, ranked apart, for some of the words. [NA] marks the one for words "
        "that do not alternate, and [A] for those that do."
    ),
    "lexical class": "The words or morphemes that need one particular clone.",
    "set aside": "Left out of learning, since no grammar of this kind could give what it does.",
    "harmonically bounded": "Beaten under every ranking, by a rival that is nowhere worse.",
    "parse": "A candidate with its hidden structure, such as feet. The overt form is heard.",
    "BCD": "Biased Constraint Demotion, which ranks faithfulness as low as the data allow.",
    "RCD": "Recursive Constraint Demotion, which ranks each constraint as high as the data allow.",
    "LFCD": "Low Faithfulness Constraint Demotion, which ranks markedness as high as it can.",
    "HG": "Harmonic Grammar, in which the candidate with the highest harmony wins.",
    "MaxEnt": "A grammar in which a candidate's probability grows with its harmony.",
    "weight": "What one violation of a constraint costs.",
    "harmony": "Minus the sum of violations × weights. Higher is better.",
    "ranking value": "A constraint's place on a scale. Close ones sometimes change places.",
    "observed": "A candidate's share of its input's occurrences in the data.",
    "log-likelihood": "The log of the probability that the grammar gives the data. 0 is perfect.",
    "AIC": "Like BIC, a measure of misfit that charges for each constraint. Lower is better.",
    "mean error": "The average gap between an observed share and the predicted one.",
    "standard error": "How far a weight would typically move with another sample of data.",
    "χ²": "How much worse the fit is without the constraint. A small p means that it is needed.",
    "σ": "The width of the prior. The smaller it is, the nearer the weights stay to their start.",
    "language": "A choice of one winner for each input that some grammar makes.",
    "share of rankings": "How many of all the orders of the constraints give this result.",
    "t-order": "Which outputs imply which others, in every one of the languages.",
}
INDEXATION = TABLEAUX | PAIRS
PARADIGMS = {
    "lexeme": "A word with all its forms.",
    "cell": "A place in a paradigm, such as the genitive plural.",
    "gap": "A cell whose form the table does not give.",
    "exponent": "What a form has besides the stem.",
    "fine class": "Lexemes that have the same exponents in every cell.",
    "coarse class": "Fine classes that are much alike, as in a grammar's declensions.",
    "principal parts": "A few cells from which the rest of a paradigm can be told.",
    "entropy": "The doubt about one cell when another is known, in bits. 1 bit is a toss-up.",
    "accuracy": "The share of forms that are predicted rightly when they are hidden.",
}
EXPERIMENTS = PAIRS | {
    "Spearman": "ρ: how alike the model and the speakers order the forms, from −1 to 1.",
    "Pearson": "r: how near the predictions and the responses are to a straight line, up to 1.",
    "interval": "The range in which the figure would probably fall with other words or speakers.",
    "ceiling": "The ρ that a perfect model could expect, given how far the speakers disagree.",
    "frequencies alone": "The ρ of knowing only how common each operation is in the lexicon.",
    "class means": "The ρ of knowing only the speakers' own average for each outcome.",
    "jitter": "A little noise in the predictions, which breaks their ties at random.",
    "outcome": "A kind of response: its class, or else its operation.",
    "temperature": "What the lexicon's weights must be divided by to fit the speakers.",
    "held-out": "Hidden while the model learned, and then predicted.",
    "folds": "The parts into which the words are divided. Each is held out in turn.",
    "accuracy": "The share of held-out words whose likeliest form is the attested one.",
    "log-loss": "The average of minus the log probability of the attested form. Lower is better.",
    "out of reach": "The share of held-out forms that the model cannot make at all.",
}


def terms_in(text: str, terms: Mapping[str, str]) -> dict[str, str]:
    """Those that the text uses, in the singular or the plural, in alphabetical order."""
    text = text.replace("_", " ").casefold()
    used = {}
    for term in sorted(terms, key=str.casefold):
        word = term.casefold()
        if word in text and re.search(rf"(?<!\w){re.escape(word)}(e?s|x)?(?!\w)", text):
            used[term] = terms[term]
    return used
