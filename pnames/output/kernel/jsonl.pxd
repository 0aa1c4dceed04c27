cimport cython

from pnames.tagger.kernel.decoder cimport Decoder
from pnames.tagger.kernel.layout cimport Candidate, Source
from pnames.tagger.kernel.tagger cimport CompiledTagger


@cython.final
cdef class Writer:
    cdef bytes ids, end
    cdef char* data
    cdef char* tails
    cdef const char* next_id
    cdef const char* next_tail
    cdef const char* end_data
    cdef Py_ssize_t size, room, name, record, id_size, end_size, longest_tail

    @cython.locals(decoder=Decoder, count=Py_ssize_t, given=bytes)
    cpdef bytes lines(self, CompiledTagger tagger, list texts, encode, tails=*)
    @cython.locals(n=Py_ssize_t, size=Py_ssize_t, room=Py_ssize_t, own=bytes)
    cdef int find_tails(self, Decoder decoder, list texts, tails) except -1
    @cython.locals(last=Py_ssize_t, n=Py_ssize_t, at="char*", tail="const char*")
    cdef int write(self, Decoder decoder) except -1 nogil
    @cython.locals(needed=Py_ssize_t, at="char*")
    cdef char* open(self, Py_ssize_t room) except NULL nogil
    cdef void close(self, char* at) noexcept nogil


cdef char* put(char* at, const char* data, Py_ssize_t size) noexcept nogil
@cython.locals(size=int, i=int, rest=size_t)
cdef char* put_number(char* at, size_t number) noexcept nogil
@cython.locals(i=Py_ssize_t, code="unsigned int")
cdef char* put_name(char* at, Source* source, Candidate* name) noexcept nogil
cdef char* put_span(char* at, Source* source, Candidate* name) noexcept nogil
