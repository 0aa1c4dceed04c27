cimport cython
from libc.stdint cimport uint64_t

from pnames.tagger.kernel.lattice cimport Lattice
from pnames.tagger.kernel.layout cimport (
    MOST_FEATURES, MOST_ROWS, PART_SIZES, PART_WEIGHTS, REGION_ROOM, ROLES)
from pnames.tagger.kernel.window cimport Window


cdef void update(
    float* weights, float* squares, const float* slope, const float* rates, float rate) noexcept

@cython.locals(case=Py_ssize_t, n=Py_ssize_t, kind=int, row=int, total=float)
cpdef void learn_types(
    const int[:, ::1] cases, const int[::1] answers, const float[:, ::1] rates,
    float[:, ::1] weights, float[:, ::1] squares)


@cython.final
cdef class Optimiser:
    cdef Window window
    cdef Lattice lattice
    cdef const int[:, ::1] features
    cdef const int[:, ::1] folds
    cdef const unsigned char[::1] groups
    cdef const float[::1] dropout
    cdef const float[:, ::1] rates
    cdef float[:, ::1] weights, squares
    cdef float[::1] part_weights
    cdef float part_squares[PART_WEIGHTS]
    cdef float part_rates[PART_WEIGHTS]
    cdef uint64_t random
    cdef int used[MOST_ROWS][MOST_FEATURES + 1]
    cdef short rows[MOST_ROWS][ROLES]
    cdef unsigned char marks[REGION_ROOM]
    cdef float opens[REGION_ROOM]
    cdef float closes[REGION_ROOM]
    cdef float joins[REGION_ROOM]
    cdef float wholes[REGION_ROOM][PART_SIZES]
    cdef float parts[PART_WEIGHTS]

    @cython.locals(text=str, marks=bytes, fold=int, weight=float)
    cpdef void learn(self, list examples, float rate)
    cdef inline float draw(self) noexcept
    @cython.locals(i=int, count=int, found=int, row=int, role=int, used="int*", weights="float*")
    cdef void sum_features(self, int fold) noexcept
    @cython.locals(i=int, stop=int)
    cdef void read_marks(self, const unsigned char* marks) noexcept
    @cython.locals(i=int, n=int, free=int, seen=int, start=int, end=int, stop=int)
    cdef float find_gradient(self) noexcept
    @cython.locals(i=int, part=int, size=int)
    cdef void add_arc(self, int start, int end, float amount) noexcept
    @cython.locals(i=int, start=int, size=int, end=int, used="int*", weights="float*", squares="float*")
    cdef void step(self, float weight, float rate) noexcept
