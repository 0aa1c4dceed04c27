cimport cython

from pnames.tagger.kernel.decoder cimport Decoder
from pnames.tagger.kernel.grams cimport Grams
from pnames.tagger.kernel.lattice cimport Arc, Lattice
from pnames.tagger.kernel.layout cimport PART_SIZES, WIDTH, Occurrence
from pnames.tagger.kernel.tagger cimport CompiledTagger


@cython.final
cdef class Finder:
    cdef Decoder decoder
    cdef Grams strings
    cdef int rows[WIDTH][PART_SIZES]
    cdef Occurrence* found
    cdef Py_ssize_t count, room

    @cython.locals(i=int)
    cdef void mark(self) noexcept nogil
    @cython.locals(n=int, row=int, kind=int)
    cdef int add_region(self, int region, bint every_arc) except -1 nogil
    @cython.locals(n=int, is_part=bint)
    cdef void add_rivals(self, Arc* arc, Occurrence* found) noexcept nogil
