"""A transcription, with all its features, to and from its record."""

from sublex.formats.models import schema
from sublex.phonology.chart import Chart
from sublex.phonology.habits import Habits
from sublex.phonology.ipa import IpaChart
from sublex.phonology.letters import LetterChart
from sublex.phonology.notation import Notation
from sublex.phonology.splitting import Splitter
from sublex.phonology.transcription import Transcription

_CHARTS = {"ipa": IpaChart, "letters": LetterChart, "table": Chart}


def record_transcription(transcription: Transcription) -> schema.Transcription:
    splitter, inventory = transcription.notation.splitter, transcription.inventory
    habits = transcription.habits
    return schema.Transcription(
        splitter=schema.Splitter(
            separator=splitter.separator,
            spelling=splitter.spelling,
            segments=list(splitter.segments),
            ejectives=splitter.ejectives,
            leading_tones=list(splitter.leading_tones),
            marks_by_context=splitter.marks_by_context,
        ),
        chart=_record_chart(inventory.chart),
        segments=[inventory.symbols[number] for number in inventory.attested],
        habits=schema.Habits(habits.spellings, habits.places, habits.style),
    )


def restore_transcription(record: schema.Transcription) -> Transcription:
    splitter = Splitter(
        separator=record.splitter.separator,
        spelling=record.splitter.spelling,
        segments=tuple(record.splitter.segments),
        ejectives=record.splitter.ejectives,
        leading_tones=tuple(record.splitter.leading_tones),
        marks_by_context=record.splitter.marks_by_context,
    )
    habits = Habits(record.habits.spellings, record.habits.places, record.habits.style)
    chart = _restore_chart(record.chart)
    if isinstance(chart, LetterChart):
        chart.loose_accents = not splitter.marks_by_context
    return Transcription(Notation(splitter, chart), record.segments, habits)


def _record_chart(chart: Chart) -> schema.Chart:
    columns = {}
    for name in chart.names:
        columns[name] = [row.get(name, "0") for row in chart.rows.values()]
    shared = {name: values[0] for name, values in columns.items() if len(set(values)) == 1}
    varying = [values for name, values in columns.items() if name not in shared]
    return schema.Chart(
        kind=chart.kind,  # type: ignore[arg-type]
        features=chart.names,
        shared=shared,
        rows=[list(row) for row in zip(chart.rows, *varying, strict=True)],
        empty=chart.empty,
        nucleus=chart.nucleus,
        diacritics=[(mark, list(values.items())) for mark, values in chart.diacritics.items()],
        synonyms=None if chart.synonyms is None else dict(chart.synonyms),
    )


def _restore_chart(record: schema.Chart) -> Chart:
    varying = [name for name in record.features if name not in record.shared]
    in_order = {name: record.shared.get(name, "0") for name in record.features}
    rows = {
        symbol: in_order | dict(zip(varying, values, strict=True))
        for symbol, *values in record.rows
    }
    diacritics = {mark: dict(values) for mark, values in record.diacritics}
    return _CHARTS[record.kind](rows, record.empty, record.nucleus, diacritics, record.synonyms)
