cimport cython

from pnames.tagger.kernel.decoder cimport Decoder
from pnames.tagger.kernel.grams cimport Grams
from pnames.tagger.kernel.layout cimport Candidate


cdef class CompiledTagger:
    cdef readonly object model
    cdef readonly double min_score
    cdef Grams grams, sense_grams
    cdef list idle

    @cython.final
    cdef Decoder take(self)
    @cython.final
    @cython.locals(n=Py_ssize_t, count=Py_ssize_t)
    cdef int decode(self, Decoder decoder, list records) except -1


@cython.locals(end=Py_ssize_t)
cdef object span_of(Candidate* name, str text)
cpdef str checked(text)
cpdef list checked_many(texts)
