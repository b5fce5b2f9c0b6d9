# The tests of lib/bindings.
