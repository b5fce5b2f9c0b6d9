# The bindings to other languages.
add_subdirectory(c)
