cpdef enum:
    SLOTS = 1048576  # in the table of weights
    LONGEST = 16  # characters in a name that is compared by sound
    SIDE = LONGEST + 1  # of the edit table
    # A symbol has the traits of a swap, of an extra character, and of a character beside a gap.
    SWAP = 9
    GAP = 10
    EQUAL = 5  # the first of a swap's, which also have a weight for being equal
    BEFORE = 7  # the first of a gap's, which go with the character before it and not after
    MOST_SLOTS = SWAP + EQUAL
