!> What belongs to no mechanism or solver: errors, the version and the end.
module chemlanes_detail_library
  use, intrinsic :: iso_c_binding
  use chemlanes_detail_constants
  use chemlanes_detail_strings, only: from_c
  implicit none
  private
  public :: chemlanes_finalize, chemlanes_last_error, chemlanes_version, conclude

  interface
    type(c_ptr) function c_last_error() bind(c, name="chemlanes_last_error")
      import :: c_ptr
    end function
    type(c_ptr) function c_version() bind(c, name="chemlanes_version")
      import :: c_ptr
    end function
    integer(c_int) function c_finalize() bind(c, name="chemlanes_finalize")
      import :: c_int
    end function
  end interface

contains

  !> Hands over the return code of a C function as `allocate` does: an error without `stat` stops the program.
  subroutine conclude(code, stat, errmsg)
    integer(c_int), intent(in) :: code
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_ptr) :: message

    if (present(stat)) stat = code
    if (code == CHEMLANES_OK) return
    message = c_last_error()
    if (present(errmsg)) errmsg = from_c(message)
    if (code /= CHEMLANES_CELLS_FAILED .and. .not. present(stat)) error stop from_c(message)
  end subroutine

  !> The calling thread's last message, however long.
  function chemlanes_last_error() result(message)
    character(:), allocatable :: message
    message = from_c(c_last_error())
  end function

  function chemlanes_version() result(version)
    character(:), allocatable :: version
    version = from_c(c_version())
  end function

  !> Stops Kokkos if this library started it. Otherwise that happens at exit.
  subroutine chemlanes_finalize(stat, errmsg)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    call conclude(c_finalize(), stat, errmsg)
  end subroutine
end module
