cimport cython

from pnames.lexicon.kernel.layout cimport SIDE


@cython.final
cdef class EditTable:
    cdef const int[:, ::1] names
    cdef const int[::1] sizes
    cdef const int[:, ::1] traits
    cdef const signed char[::1] weights
    cdef float unit
    cdef const int* a[SIDE + 1]
    cdef const int* b[SIDE + 1]
    cdef int rows, columns
    cdef float swap[SIDE][SIDE]
    cdef float down[SIDE][SIDE]
    cdef float across[SIDE][SIDE]
    cdef float forward[SIDE][SIDE]

    @cython.locals(i=int, j=int, total=float)
    cdef float fill(self, Py_ssize_t one, Py_ssize_t other) noexcept
    @cython.locals(total=int, n=int)
    cdef inline float price(self, const int* slots, int count) noexcept
    @cython.locals(i=int, j=int, n=int, share=float)
    cdef void spread(self, float error, float* gradient) noexcept


@cython.locals(n=int)
cdef int swap_slots(const int* x, const int* y, int* slots) noexcept
@cython.locals(n=int)
cdef int gap_slots(const int* extra, const int* before, const int* after, int* slots) noexcept
@cython.locals(apart=float)
cdef float log_sum(float x, float y) noexcept
