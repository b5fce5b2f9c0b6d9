!> A solver's options, and the struct that C gets for them. chemlanes.h explains each member.
module chemlanes_detail_options
  use, intrinsic :: iso_c_binding
  use chemlanes_detail_constants
  use chemlanes_detail_strings, only: c_strings
  implicit none
  private
  public :: chemlanes_options, c_options, options_to_c

  !> Set members by name: later releases may add more.
  type :: chemlanes_options
    integer :: reactor = CHEMLANES_CONSTANT_PRESSURE
    integer :: memory = CHEMLANES_MEMORY_HOST
    real(c_double) :: rtol = 1e-6_c_double, atol = 1e-10_c_double
    integer(c_int64_t) :: max_steps = 100000
    real(c_double) :: min_temperature = 0, repair_limit = 0.05_c_double
    integer :: lanes = CHEMLANES_LANES_AUTOMATIC, linear_solver = CHEMLANES_LINEAR_AUTOMATIC
    integer :: threads = 1
    logical :: fixed_temperature = .false.
    character(128), allocatable :: species(:)
    real(c_double), allocatable :: species_atol(:), rate_multipliers(:)
  end type

  type, bind(c) :: c_list
    type(c_ptr) :: first = c_null_ptr
    integer(c_int64_t) :: count = 0
  end type

  type, bind(c) :: c_options
    integer(c_size_t) :: size
    integer(c_int) :: reactor, memory
    real(c_double) :: rtol, atol
    integer(c_int64_t) :: max_steps
    real(c_double) :: min_temperature, repair_limit
    integer(c_int) :: lanes, linear_solver, threads, fixed_temperature
    type(c_list) :: species, species_atol, rate_multipliers
  end type

contains

  !> `struct` points into `options` and `names`, which must be targets.
  subroutine options_to_c(options, names, struct)
    type(chemlanes_options), target, intent(in) :: options
    type(c_strings), target, intent(out) :: names
    type(c_options), intent(out) :: struct

    struct%size = c_sizeof(struct)
    struct%reactor = options%reactor
    struct%memory = options%memory
    struct%rtol = options%rtol
    struct%atol = options%atol
    struct%max_steps = options%max_steps
    struct%min_temperature = options%min_temperature
    struct%repair_limit = options%repair_limit
    struct%lanes = options%lanes
    struct%linear_solver = options%linear_solver
    struct%threads = options%threads
    struct%fixed_temperature = merge(1, 0, options%fixed_temperature)
    struct%species_atol = list_of(options%species_atol)
    struct%rate_multipliers = list_of(options%rate_multipliers)
    if (allocated(options%species)) then
      call names%assign(options%species)
      struct%species = c_list(c_loc(names%starts), size(options%species))
    end if
  end subroutine

  type(c_list) function list_of(values) result(list)
    real(c_double), allocatable, target, intent(in) :: values(:)

    list = c_list()
    if (.not. allocated(values)) return
    if (size(values) > 0) list = c_list(c_loc(values), size(values))
  end function
end module
