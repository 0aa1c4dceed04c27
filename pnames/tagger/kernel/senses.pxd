cimport cython
from libc.stdint cimport uint64_t

from pnames.tagger.kernel.grams cimport Grams
from pnames.tagger.kernel.layout cimport ROLES, SENSE_ROOM, Candidate
from pnames.tagger.kernel.text cimport Text


@cython.final
cdef class Senses:
    cdef Grams table
    cdef const short[::1] weights
    cdef uint64_t features[SENSE_ROOM]
    cdef int rows[SENSE_ROOM]
    cdef short totals[ROLES]

    @cython.locals(n=int)
    cdef void look_up(self, const unsigned short* ids, Candidate* mentions, int count) noexcept nogil
    @cython.locals(best=int, sense=int, i=int, role=int, weights="const short*", own="const short*",
                   name="const unsigned short*", left="const short*", right="const short*")
    cdef int weigh(self, const unsigned short* ids, Candidate* mentions, int n) noexcept nogil
    @cython.locals(n=int)
    cdef void flags(self, Candidate* mentions, int count, int column, bint* flags) noexcept nogil


cdef void add_rows(short* totals, const short* weights, const int* rows, int count) noexcept nogil
cdef void find_features(const unsigned short* name, int size, uint64_t* features) noexcept nogil
cdef void find_surroundings(const unsigned short* name, int size, uint64_t* features) noexcept nogil
cdef uint64_t conjoin(uint64_t name, uint64_t feature) noexcept nogil

@cython.locals(first=Py_ssize_t)
cdef int open_mention(Text text, str record, Py_ssize_t start, Py_ssize_t end, Candidate* mention) except -1
@cython.locals(record=str, start=Py_ssize_t, end=Py_ssize_t, i=int)
cpdef void write_feature_keys(Text text, list mentions, uint64_t[:, ::1] keys)
