cimport cython
from libc.stdint cimport uint64_t

from pnames.tagger.kernel.layout cimport Gram
from pnames.tagger.kernel.text cimport Text

cdef uint64_t digest_of(uint64_t digest, const unsigned short* ids, int count) noexcept nogil


@cython.final
cdef class Grams:
    cdef const uint64_t[::1] slots
    cdef size_t homes

    cdef inline const uint64_t* home(self, uint64_t digest) noexcept nogil
    @cython.locals(key=uint64_t, slot="const uint64_t*", hit=int)
    cdef inline int find(self, uint64_t digest) noexcept nogil
    cdef inline void find_all(self, const uint64_t* digests, int count, int* found) noexcept nogil
    cdef void look_up(self, const uint64_t* digests, int count, int* rows) noexcept nogil
    @cython.locals(alive=int, walking=int, total=int, size=int, start=int, found=int, row=int, i=int)
    cdef int walk(
        self, const unsigned short* ids, const int* places, int count, int* pairs, Gram* longer
    ) noexcept nogil
    @cython.locals(record=str, start=Py_ssize_t, size=Py_ssize_t, count=int, i=int)
    cpdef void count(self, Text text, list records, int[::1] counts)


@cython.locals(digest=uint64_t, i=Py_ssize_t)
cpdef void write_prefix_keys(Text text, list strings, uint64_t[:, ::1] keys)
