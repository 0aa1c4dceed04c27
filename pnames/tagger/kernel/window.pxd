cimport cython

from pnames.tagger.kernel.grams cimport Grams
from pnames.tagger.kernel.layout cimport MOST_GRAMS, MOST_ROWS, SCAN, WIDTH, Gram
from pnames.tagger.kernel.text cimport Text


cdef struct Region:
    int start, end
    Py_ssize_t shift


@cython.final
cdef class Window:
    cdef Text text
    cdef Grams grams
    cdef const unsigned char[::1] triggers, links, shapes
    cdef Py_ssize_t scanned, reached
    cdef Py_ssize_t hits[SCAN + 1]
    cdef int hit, hit_count
    cdef unsigned short ids[WIDTH]
    cdef Region regions[WIDTH]
    cdef int places[WIDTH]
    cdef Gram longer[MOST_GRAMS]
    cdef int rows[MOST_ROWS]
    cdef int size, region_count, place_count, longer_count

    cdef void rewind(self) noexcept nogil
    @cython.locals(hit=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t, floor=Py_ssize_t,
                   ids="const unsigned short*", links="const unsigned char*")
    cdef bint advance(self, int most) noexcept nogil
    @cython.locals(i=Py_ssize_t, start=Py_ssize_t, size=Py_ssize_t, count=Py_ssize_t, ids="const unsigned short*",
                   triggers="const unsigned char*", links="const unsigned char*", at=Py_ssize_t)
    cdef bint scan(self) noexcept nogil
    cdef void clear(self) noexcept nogil
    @cython.locals(size=int, i=int, count=int)
    cdef void add(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    @cython.locals(i=int, first=int, second=int, third=int, ids="const unsigned short*", rows="int*")
    cdef void collect(self) noexcept nogil
    cdef int row_count(self) noexcept nogil
    cdef int start_of(self, int n) noexcept nogil
    cdef int size_of(self, int n) noexcept nogil
