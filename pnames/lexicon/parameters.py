"""The spelling check's thresholds and limits. Sounds are log-odds, and distances characters."""

# Scores of links
LIKELY = 0.5  # the default least score; a weaker link is a finding of its own
SURE = 0.8  # below this, a finding is called unsure
KNOWN = 0.95  # of a link that an original, the dictionary or the glossary vouches for
BY_ELIMINATION = 0.7  # of a rendering that is the only one left for an original
WORTH_CONTEXT = 0.002  # by the names alone, for a pair's places to be looked at

# Candidates
BOOK = 2500  # names in a large book; among more, only the closer pairs can pass
NEAREST = 30  # names that each is compared with
POSTINGS_READ = 2500  # entries of the index that are read for one name
LEAST_SOUND = 4.0
LEAST_SOUND_OF_A_SLIP = -4.0  # where one character differs, or the rest of a full name agrees
SAME_SOUND = 7.5  # from which the other parts of two full names are taken to agree
MOST_FULL_NAMES = 200  # of one part, that are compared
MOST_IN_A_FRAME = 12  # parts that complete one full name, for all of them to be compared
LARGEST_CLUSTER = 64  # forms, beyond which only scripts and dots are joined

# Near misses
SOUGHT_NAMES = 2000  # the commonest
LEAST_SOUND_OF_A_NEAR_MISS = 6.5  # of two or three characters
# Against ordinary words, the probability that a word of the text is a term, or a near miss of one.
TERM_RATE = 3e-5
NEAR_MISS_RATE = 3e-7
TAGGED_RATE = 1e-4  # the same where the tagger has found it
SHORT_TERM_RATE = 1e-7  # and where it has passed over one of two characters
APPROVED_COUNT = 8  # the least mentions that an approved name counts as
MOSTLY_MISSED = 0.25  # the mean score of a term that the tagger takes for no name
SOUNDED_PIECES = 3  # a character that renders so many runs of letters is one for writing sounds

# Context
WORK_SIZES = (3000, 1_000_000)  # between which the classifier knows the effect of length
SAMPLED_MENTIONS = 48  # of one spelling
WINDOWS = (30, 300, 3000, 30_000)
NEIGHBOURS, NEIGHBOURS_REACH = 6, 800  # the mentions on each side that co-occur with one
WORDS_REACH = 14

# Scripts
RECORDS_AROUND = 10  # on each side, that help to tell the script of a short record
AROUND_WEIGHT = 2.5  # the most that they count for, in characters of the record itself

# Corrections
MENDING_ROUNDS = 3  # times that `fix` checks the text

# Glosses and places
MOST_GLOSSES = 25  # brackets that are read after one spelling
SENTENCE_REACH = 60  # kept on each side of a name
NAMED_FULL_NAMES = 20  # in a group

# Alignment with the source text. Sounds are for each character here.
MOST_WORDS = 4  # in an original
SOUNDS_RIGHT = 1.0  # enough in a single record
SOUNDS_POSSIBLE = -0.5  # enough if most of a spelling's records have the original
ENOUGH_RECORDS = 3  # for co-occurrence to do without sound
NEARLY_ALL = 0.75  # of the records in which nothing else renders an original
LEAST_RENDERED = 0.05  # of its records, for a word to be a name at all
LEAST_OVERLAP = 0.2  # of two sets of records, for a word that does not sound alike to be weighed
OVERLAP_WEIGHT = 6.0  # the log-odds of sound that full precision is worth, and full recall as much
LOWER_CASE = 3.0  # taken off for a word that is not capitalised
INITIAL = 3.0  # added for each initial of a full name, whose letter no character renders
GIVEN = 1000.0  # the strength of an original from the glossary or a gloss
LEAST_UNTAGGED = 4.0  # the whole sound of a rendering that the tagger missed
LEAST_LIKENESS = 5.0  # or its sound against the usual rendering
LONGEST_UNTAGGED = 7
