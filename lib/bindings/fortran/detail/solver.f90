!> The solver and its options. chemlanes.h explains each option.
module chemlanes_detail_solver
  use, intrinsic :: iso_c_binding
  use chemlanes_detail_cells
  use chemlanes_detail_constants
  use chemlanes_detail_diagnostics, only: chemlanes_diagnostics
  use chemlanes_detail_library, only: c_strings, conclude
  use chemlanes_detail_mechanism, only: chemlanes_mechanism
  implicit none
  private
  public :: chemlanes_solver, chemlanes_options, c_options, options_to_c

  !> The settings that a solver is created with. Set members by name: later releases may add more.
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
    integer :: device = CHEMLANES_DEVICE_AUTOMATIC, precision = CHEMLANES_PRECISION_AUTOMATIC
    real(c_double), allocatable :: lewis_numbers(:)
  end type

  !> A pointer and a count, as they stand side by side in the C struct.
  type, bind(c) :: c_list
    type(c_ptr) :: first = c_null_ptr
    integer(c_int64_t) :: count = 0
  end type

  !> The struct chemlanes_options of chemlanes.h.
  type, bind(c) :: c_options
    integer(c_size_t) :: size
    integer(c_int) :: reactor, memory
    real(c_double) :: rtol, atol
    integer(c_int64_t) :: max_steps
    real(c_double) :: min_temperature, repair_limit
    integer(c_int) :: lanes, linear_solver, threads, fixed_temperature
    type(c_list) :: species, species_atol, rate_multipliers
    integer(c_int) :: device, precision
    type(c_list) :: lewis_numbers
  end type

  !> Advances the chemistry of many cells. Threads may share one. It is a handle: destroy only one of its copies.
  type :: chemlanes_solver
    private
    type(c_ptr) :: handle = c_null_ptr
  contains
    procedure :: create, destroy, c_handle, advance, rates, thermo, transport, equilibrate
  end type

  interface
    integer(c_int) function c_create(mechanism, options, solver) bind(c, name="chemlanes_solver_create")
      import
      type(c_ptr), value :: mechanism
      type(c_options), intent(in) :: options
      type(c_ptr), intent(out) :: solver
    end function
    subroutine c_destroy(solver) bind(c, name="chemlanes_solver_destroy")
      import
      type(c_ptr), value :: solver
    end subroutine
    ! The cells and outputs have no intent(in), from which gfortran would infer that what they point to stays.
    integer(c_int) function c_advance(solver, cells, dt, report) bind(c, name="chemlanes_advance")
      import
      type(c_ptr), value :: solver
      type(c_cells) :: cells
      real(c_double), value :: dt
      type(chemlanes_report), intent(inout) :: report
    end function
    integer(c_int) function c_diagnosed_advance(solver, cells, dt, diagnostics, report) &
      bind(c, name="chemlanes_advance_with_diagnostics")
      import
      type(c_ptr), value :: solver, diagnostics
      type(c_cells) :: cells
      real(c_double), value :: dt
      type(chemlanes_report), intent(inout) :: report
    end function
    integer(c_int) function c_rates(solver, cells, outputs, report) bind(c, name="chemlanes_rates")
      import
      type(c_ptr), value :: solver
      type(c_cells) :: cells
      type(chemlanes_rate_outputs) :: outputs
      type(chemlanes_report), intent(inout) :: report
    end function
    integer(c_int) function c_thermo(solver, cells, outputs, report) bind(c, name="chemlanes_thermo")
      import
      type(c_ptr), value :: solver
      type(c_cells) :: cells
      type(chemlanes_thermo_outputs) :: outputs
      type(chemlanes_report), intent(inout) :: report
    end function
    integer(c_int) function c_transport(solver, cells, outputs, report) bind(c, name="chemlanes_transport")
      import
      type(c_ptr), value :: solver
      type(c_cells) :: cells
      type(chemlanes_transport_outputs) :: outputs
      type(chemlanes_report), intent(inout) :: report
    end function
    integer(c_int) function c_equilibrate(solver, cells, report) bind(c, name="chemlanes_equilibrate")
      import
      type(c_ptr), value :: solver
      type(c_cells) :: cells
      type(chemlanes_report), intent(inout) :: report
    end function
  end interface

contains

  !> Fills in the C struct. It points into `options` and `names`, which must be targets.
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
    struct%device = options%device
    struct%precision = options%precision
    struct%species_atol = list_of(options%species_atol)
    struct%rate_multipliers = list_of(options%rate_multipliers)
    struct%lewis_numbers = list_of(options%lewis_numbers)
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

  !> Copies what it needs of the mechanism and the options, and replaces any earlier solver.
  subroutine create(self, mechanism, options, stat, errmsg)
    class(chemlanes_solver), intent(inout) :: self
    type(chemlanes_mechanism), intent(in) :: mechanism
    type(chemlanes_options), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(chemlanes_options), target :: chosen
    type(c_strings), target :: names
    type(c_options) :: struct

    if (present(options)) chosen = options
    call options_to_c(chosen, names, struct)
    call self%destroy()
    call conclude(c_create(mechanism%c_handle(), struct, self%handle), stat, errmsg)
  end subroutine

  subroutine destroy(self)
    class(chemlanes_solver), intent(inout) :: self
    call c_destroy(self%handle)
    self%handle = c_null_ptr
  end subroutine

  !> The chemlanes_solver* of the C API.
  pure type(c_ptr) function c_handle(self)
    class(chemlanes_solver), intent(in) :: self
    c_handle = self%handle
  end function

  !> Advances every cell by dt seconds.
  subroutine advance(self, cells, dt, report, stat, errmsg, diagnostics)
    class(chemlanes_solver), intent(in) :: self
    type(chemlanes_cells) :: cells
    real(c_double), intent(in) :: dt
    type(chemlanes_report), intent(out) :: report
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(chemlanes_diagnostics), intent(inout), optional :: diagnostics

    report = sized(report)
    if (present(diagnostics)) then
      call conclude(c_diagnosed_advance(self%handle, to_c(cells), dt, diagnostics%c_handle(), report), stat, errmsg)
    else
      call conclude(c_advance(self%handle, to_c(cells), dt, report), stat, errmsg)
    end if
  end subroutine

  !> Evaluates the rates at the cells' repaired states, and leaves the states as they are.
  subroutine rates(self, cells, outputs, report, stat, errmsg)
    class(chemlanes_solver), intent(in) :: self
    type(chemlanes_cells) :: cells
    type(chemlanes_rate_outputs) :: outputs
    type(chemlanes_report), intent(out) :: report
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    report = sized(report)
    call conclude(c_rates(self%handle, to_c(cells), sized(outputs), report), stat, errmsg)
  end subroutine

  !> Evaluates the thermodynamic properties in the same way. An output may be one of the state's own arrays.
  subroutine thermo(self, cells, outputs, report, stat, errmsg)
    class(chemlanes_solver), intent(in) :: self
    type(chemlanes_cells) :: cells
    type(chemlanes_thermo_outputs) :: outputs
    type(chemlanes_report), intent(out) :: report
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    report = sized(report)
    call conclude(c_thermo(self%handle, to_c(cells), sized(outputs), report), stat, errmsg)
  end subroutine

  !> Evaluates the transport properties in the same way. It is an input error if a species lacks the data.
  subroutine transport(self, cells, outputs, report, stat, errmsg)
    class(chemlanes_solver), intent(in) :: self
    type(chemlanes_cells) :: cells
    type(chemlanes_transport_outputs) :: outputs
    type(chemlanes_report), intent(out) :: report
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    report = sized(report)
    call conclude(c_transport(self%handle, to_c(cells), sized(outputs), report), stat, errmsg)
  end subroutine

  !> Brings every cell to chemical equilibrium, in place, holding what the solver's reactor holds.
  subroutine equilibrate(self, cells, report, stat, errmsg)
    class(chemlanes_solver), intent(in) :: self
    type(chemlanes_cells) :: cells
    type(chemlanes_report), intent(out) :: report
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    report = sized(report)
    call conclude(c_equilibrate(self%handle, to_c(cells), report), stat, errmsg)
  end subroutine
end module
