cimport cython

from pnames.tagger.kernel.decoder cimport Decoder
from pnames.tagger.kernel.tagger cimport CompiledTagger
from pnames.tagger.kernel.window cimport Window


@cython.locals(window=Window)
cpdef list regions(CompiledTagger tagger, str text)

@cython.locals(decoder=Decoder, window=Window, n=int, chosen=int)
cpdef list attributions(CompiledTagger tagger, str text, Py_ssize_t start, Py_ssize_t end)

@cython.locals(decoder=Decoder, string=str, size=Py_ssize_t)
cpdef list scores_alone(CompiledTagger tagger, list strings)

@cython.locals(n=int)
cdef int score_of(Decoder decoder, Py_ssize_t start, Py_ssize_t end) except? -1
