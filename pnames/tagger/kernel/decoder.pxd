cimport cython
from libc.stdint cimport uint64_t

from pnames.tagger.kernel.lattice cimport Lattice
from pnames.tagger.kernel.layout cimport MEMORY, Candidate, Source
from pnames.tagger.kernel.senses cimport Senses
from pnames.tagger.kernel.window cimport Window


@cython.final
cdef class Decoder:
    cdef Window window
    cdef Lattice lattice
    cdef Senses senses
    cdef const short[::1] weights, part_weights
    cdef float slope, bias, echo
    cdef Source* sources
    cdef Candidate* candidates
    cdef Candidate* names
    cdef Py_ssize_t count, room, name_count, name_room, source_room
    cdef uint64_t record
    cdef uint64_t memory[MEMORY]

    @cython.locals(first=Py_ssize_t, last=Py_ssize_t)
    cdef int decode(self, Source* sources, Py_ssize_t count, double min_score) except -1 nogil
    @cython.locals(region=int, i=int)
    cdef int find_candidates(self) except -1 nogil
    @cython.locals(n=Py_ssize_t, i=int, count=int)
    cdef void penalise(self) noexcept nogil
    @cython.locals(n=Py_ssize_t, first=Py_ssize_t, i=Py_ssize_t, is_known=bint)
    cdef void group(self, Source* sources, Py_ssize_t record, Py_ssize_t last) noexcept nogil
    @cython.locals(i=int, part=int)
    cdef void remember(self, Candidate* name) noexcept nogil
    @cython.locals(n=Py_ssize_t, first=Py_ssize_t, i=int, count=int, is_inside=bint)
    cdef int select(self, Source* sources, double min_score) except -1 nogil
    @cython.locals(other=Py_ssize_t)
    cdef bint is_best(self, Py_ssize_t n) noexcept nogil
