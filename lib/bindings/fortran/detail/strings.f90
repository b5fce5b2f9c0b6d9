!> Between Fortran's strings and C's.
module chemlanes_detail_strings
  use, intrinsic :: iso_c_binding
  implicit none
  private
  public :: c_strings, from_c, c_length

  !> C's copy of some strings, without their trailing blanks. The variable must be a target.
  type :: c_strings
    character(kind=c_char), allocatable :: characters(:)
    type(c_ptr), allocatable :: starts(:)
  contains
    procedure :: assign
  end type

  interface
    pure integer(c_size_t) function c_length(text) bind(c, name="strlen")
      import :: c_ptr, c_size_t
      type(c_ptr), value :: text
    end function
  end interface

contains

  subroutine assign(self, strings)
    class(c_strings), target, intent(out) :: self
    character(*), intent(in) :: strings(:)
    integer :: i, start, length

    ! One start more than there are strings, so that even an empty list has an address.
    allocate (self%starts(size(strings) + 1))
    allocate (self%characters(sum(len_trim(strings) + 1)), source=c_null_char)
    start = 1
    do i = 1, size(strings)
      length = len_trim(strings(i))
      self%characters(start:start + length - 1) = transfer(strings(i), c_null_char, length)
      self%starts(i) = c_loc(self%characters(start))
      start = start + length + 1
    end do
  end subroutine

  ! The length is not deferred, as gfortran keeps a deferred one in static memory, which threads would share.
  function from_c(text) result(string)
    type(c_ptr), intent(in) :: text
    character(c_length(text)) :: string
    character(kind=c_char), pointer :: characters(:)

    call c_f_pointer(text, characters, [len(string)])
    string = transfer(characters, string)
  end function
end module
