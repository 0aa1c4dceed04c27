cpdef enum:
    # Character ids: the numbers that the model's alphabet gives to folded characters.
    EDGE = 0  # a line break, or beyond the text
    DOT = 1
    HYPHEN = 2
    CAPITAL = 3  # any Latin capital, so perhaps an initial
    SYMBOL = 4
    RARE = 5  # any Chinese character that has no id of its own
    SPACE = 8
    FIRST_HAN = 19
    CHAR_IDS = 8192
    GATED = 3072  # ids from here on share the last row of the gate
    SHAPES = 16  # coarse classes of characters

    # The weights of a row: what its string adds to the score of a name that...
    AFTER = 0  # starts right after it
    FIRST = 1  # starts with it
    LAST = 2  # ends with it
    BEFORE = 3  # ends right before it
    CUT_BY_START = 4  # starts inside it
    CUT_BY_END = 5  # ends inside it
    INSIDE = 6  # runs through it
    WHOLE = 7  # is it, or has it as a part between dots
    ROLES = 8
    UNIT = 256  # weights are log-odds, in 256ths

    # Rows that are found by arithmetic. Row 0 is all zeros; rows of the gram table follow.
    CHAR_ROWS = 1
    SHAPE_PAIR_ROWS = CHAR_ROWS + CHAR_IDS
    SHAPE_TRIPLE_ROWS = SHAPE_PAIR_ROWS + SHAPES * SHAPES
    CHAR_SHAPE_ROWS = SHAPE_TRIPLE_ROWS + SHAPES * SHAPES * SHAPES
    SHAPE_CHAR_ROWS = CHAR_SHAPE_ROWS + GATED * SHAPES
    GRAM_ROWS = SHAPE_CHAR_ROWS + GATED * SHAPES

    # A slot of a gram table is a key, one bit for "a longer gram starts so", and a row.
    ROW_BITS = 23
    KEY_SHIFT = 24
    LONGEST_GRAM = 14

    # A part has a weight for its size, by whether it is the only, first, last or a middle part.
    PART_SIZES = 16
    PART_WEIGHTS = 4 * PART_SIZES

    # A row of the sense table has a weight for each type, and then these.
    TYPE_COUNT = 4
    PENALTY = 4  # the log-odds of "not a name here"
    INDICATOR = 5  # in a name's own row: the feature that best tells its senses apart
    AMBIGUOUS = 6  # in a name's own row: whether its surroundings have weights too
    KNOWN = 7  # in a name's own row: whether the model has met it as a name
    SENSE_FEATURES = 12
    REACH = 9
    TOPIC_REACH = 20  # characters this near a mention hint at its topic; row 1 + n is id n's
    TOPIC = 2 * TOPIC_REACH
    CONJOIN = 1000003  # mixes a name's key into that of a feature
    SURROUNDINGS = 2 * (REACH - 1)

    # How a training text marks each of its characters.
    OUTSIDE = 0
    BEGINS = 1
    CONTINUES = 2
    UNLABELLED = 3

cdef enum:
    MARGIN = TOPIC_REACH  # ids of EDGE around each record, so that no feature sees another
    LONGEST_REGION = 96
    LONGEST_NAME = 48
    LEAD = 2  # characters of context before a region
    TRAIL = 4  # and after it
    REGION_ROOM = LEAD + LONGEST_REGION + TRAIL + 2
    WIDTH = 512  # ids in a window: enough regions for their cache misses to overlap
    SCAN = 2048  # pairs that are put to the gate at a time
    PLACE_ROWS = 6  # of each place: its character, four for its pair, and its triple of shapes
    MOST_GRAMS = WIDTH * LONGEST_GRAM
    MOST_ROWS = WIDTH * PLACE_ROWS + MOST_GRAMS
    SUM_ROOM = ROLES * (WIDTH + 1)  # a row for each place, and one before them
    MOST_ARCS = LONGEST_REGION * LONGEST_NAME + 1
    SENSE_BATCH = 32  # mentions whose features are looked up together
    SENSE_ROOM = SENSE_BATCH * SENSE_FEATURES
    MOST_FEATURES = 32  # of one row, in training
    MEMORY = 4096  # slots for the sure names of one record

# A Python string, in the form that can be read without Python's lock.
cdef struct Source:
    void* data
    int kind
    Py_ssize_t size
    Py_ssize_t start  # of its ids in a `Text`
    Py_ssize_t damage_start, damage_end  # the stretch that may be damaged; 0 and 0 for none

# A gram of the table that was found in a window.
cdef struct Gram:
    int start, size, row

cdef struct Candidate:
    Py_ssize_t start, record
    int size, type, score  # the score in thousandths
    float logit
    bint is_echoed  # the rest of the record has raised the logit
    unsigned long long digest

# `occurrences.FIELDS` says what these are.
cdef packed struct Occurrence:
    int row, start, size
    float score, logit, inside, crossed, dotted
    float types[TYPE_COUNT]

cdef extern from *:
    """
    #ifdef __GNUC__
    #define pnames_prefetch(address) __builtin_prefetch(address)
    #else
    #define pnames_prefetch(address) ((void)(address))
    #endif
    """
    void prefetch "pnames_prefetch" (const void* address) noexcept nogil
