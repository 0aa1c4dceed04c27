cimport cython

from pnames.tagger.kernel.layout cimport MOST_ARCS, PART_SIZES, WIDTH
from pnames.tagger.kernel.window cimport Window


cdef struct Arc:
    int start, end, score
    double odds, probability


@cython.final
cdef class Lattice:
    cdef int opens[WIDTH]
    cdef int closes[WIDTH]
    cdef int joins[WIDTH]
    cdef short wholes[WIDTH][PART_SIZES]
    cdef unsigned long long forced[WIDTH]
    cdef Arc arcs[MOST_ARCS]
    cdef int count, start, end

    cdef inline void spread(self, int start, int size, const short* row) noexcept nogil
    @cython.locals(place=Py_ssize_t, at=Py_ssize_t, role=Py_ssize_t, n=Py_ssize_t, i=Py_ssize_t)
    cdef void weigh(self, Window window, const short* weights) noexcept nogil
    @cython.locals(count=int, start=int, stop=int, i=int, run=int, part=int, size=int, score=int,
                   later=int, arc="Arc*", ids="const unsigned short*")
    cdef void propose(self, Window window, int region, const short* part_weights, int floor) noexcept nogil
    @cython.locals(i=int, n=int, done=int, total=double, arc="Arc*")
    cdef void marginalise(self) noexcept nogil
