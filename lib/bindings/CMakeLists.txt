# The bindings to other languages.
