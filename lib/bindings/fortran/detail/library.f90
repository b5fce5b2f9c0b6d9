!> The constants of chemlanes.h.
module chemlanes_detail_constants
  implicit none
  public

  enum, bind(c)
    enumerator :: CHEMLANES_OK, CHEMLANES_CELLS_FAILED, CHEMLANES_INPUT_ERROR, CHEMLANES_SYSTEM_ERROR
  end enum
  enum, bind(c)
    enumerator :: CHEMLANES_CONSTANT_PRESSURE, CHEMLANES_CONSTANT_VOLUME, CHEMLANES_CONSTANT_DENSITY_ENTHALPY
  end enum
  enum, bind(c)
    enumerator :: CHEMLANES_MEMORY_HOST, CHEMLANES_MEMORY_DEVICE
  end enum
  enum, bind(c)
    enumerator :: CHEMLANES_LANES_AUTOMATIC, CHEMLANES_LANES_SERIAL, CHEMLANES_LANES_SIMD, CHEMLANES_LANES_TEAM, &
                  CHEMLANES_LANES_COMPILED
  end enum
  enum, bind(c)
    enumerator :: CHEMLANES_DEVICE_AUTOMATIC, CHEMLANES_DEVICE_CPU, CHEMLANES_DEVICE_GPU
  end enum
  enum, bind(c)
    enumerator :: CHEMLANES_PRECISION_AUTOMATIC, CHEMLANES_PRECISION_DOUBLE
  end enum
  enum, bind(c)
    enumerator :: CHEMLANES_LINEAR_AUTOMATIC, CHEMLANES_LINEAR_DENSE, CHEMLANES_LINEAR_SPARSE, &
                  CHEMLANES_LINEAR_KOKKOS_KERNELS
  end enum
  enum, bind(c)
    enumerator :: CHEMLANES_GIVEN_AUTOMATIC, CHEMLANES_GIVEN_PRESSURE, CHEMLANES_GIVEN_DENSITY, &
                  CHEMLANES_GIVEN_PRESSURE_AND_DENSITY
  end enum
  enum, bind(c)
    enumerator :: CHEMLANES_STATUS_ADVANCED = 0, CHEMLANES_STATUS_REPAIRED = 1, CHEMLANES_STATUS_SKIPPED = 2
    enumerator :: CHEMLANES_STATUS_INVALID_STATE = -1, CHEMLANES_STATUS_TOO_MANY_STEPS = -2
    enumerator :: CHEMLANES_STATUS_STEP_UNDERFLOW = -3, CHEMLANES_STATUS_UNUSABLE_FITS = -4
    enumerator :: CHEMLANES_STATUS_NEGATIVE_SOURCE = -5
  end enum
end module

!> What belongs to no mechanism or solver: strings, errors, the version, and the end of Kokkos.
module chemlanes_detail_library
  use, intrinsic :: iso_c_binding
  use chemlanes_detail_constants
  implicit none
  private
  public :: chemlanes_finalize, chemlanes_last_error, chemlanes_version, conclude, c_strings, from_c, c_length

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

  !> Copies a C string. The length is not deferred, as gfortran would keep it in static memory, which threads share.
  function from_c(text) result(string)
    type(c_ptr), intent(in) :: text
    character(c_length(text)) :: string
    character(kind=c_char), pointer :: characters(:)

    call c_f_pointer(text, characters, [len(string)])
    string = transfer(characters, string)
  end function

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
