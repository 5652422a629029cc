"""What it costs to name each locus, cheapest first, in units of about one segment.

Of two analyses of the same words the shorter wins, so this order settles ties. It runs from the
places that morphologies commonly refer to, down to those that they hardly ever do: the word, then
the nucleus and the edges, then prosodic constituents, then a class, and last of all counting. The
gaps are small, so that they do not outweigh a difference in what is changed there.
"""

WHOLE_WORD = 0.8
WORD_OF_A_PHRASE = 0.85
NUCLEUS = 0.9  # the last one beats an edge, as in Allen & Becker's ablaut; the others do not
EDGE_SEGMENT = 1.0
FIRST_ONSET = 1.02  # after the first segment, but before the first nucleus
EDGE_INSIDE_A_PHRASE = 1.2
LAST_CONSONANT = 1.25
SYLLABLE_PART = 1.3
TWO_SYLLABLES = 1.5
FOOT = 1.55  # it needs weight, which two syllables do not
OPENING = 1.6
WORD_WITHOUT_ONSET = 1.6
MEMBER_OF_A_CLASS = 1.7
CONSONANT_OF_A_ROOT = 1.95
COUNTED_SEGMENT = 2.0

# Within one kind of locus, each step down one of these lists adds a little.
POSITIONS = ("last", "first", "stressed", "penultimate", "second", "posttonic", "pretonic")
PARTS = ("onset", "syllable", "body", "rhyme", "coda")
PER_NUCLEUS_POSITION = 0.16
PER_SYLLABLE_POSITION = 0.1
PER_PART = 0.02
PER_FEATURE = 0.1
PER_SKIPPED_SEGMENT = 0.1
FROM_THE_LEFT = 0.05  # since suffixing is commoner than prefixing
