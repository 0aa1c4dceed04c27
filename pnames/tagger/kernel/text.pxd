cimport cython

from pnames.tagger.kernel.layout cimport Source


cdef int source_of(str text, Source* source) except -1
cdef void* grown(void* items, Py_ssize_t* room, Py_ssize_t needed, size_t size) except NULL nogil


@cython.final
cdef class Text:
    cdef unsigned short alphabet[0x10000]
    cdef const unsigned char[::1] links
    cdef unsigned short* ids
    cdef Py_ssize_t size, room

    cdef int clear(self) except -1 nogil
    @cython.locals(i=Py_ssize_t, size=Py_ssize_t, code="unsigned int", flags="unsigned int",
                   ids="unsigned short*", narrow="unsigned short*")
    cdef int append(self, Source* source) except -1 nogil
    @cython.locals(i=Py_ssize_t, flag=int, left=int, right=int, ids="unsigned short*")
    cdef void unflag(self, Source* source) noexcept nogil
    @cython.locals(pair=size_t)
    cdef inline bint is_link(self, int left, int right) noexcept nogil
    cdef Py_ssize_t open(self, str text) except -1
    @cython.locals(i=Py_ssize_t)
    cpdef void encode(self, str text, unsigned short[::1] ids)
