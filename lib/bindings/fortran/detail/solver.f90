module chemlanes_detail_solver
  use, intrinsic :: iso_c_binding
  use chemlanes_detail_cells
  use chemlanes_detail_diagnostics, only: chemlanes_diagnostics
  use chemlanes_detail_library, only: conclude
  use chemlanes_detail_mechanism, only: chemlanes_mechanism
  use chemlanes_detail_options, only: c_options, chemlanes_options, options_to_c
  use chemlanes_detail_strings, only: c_strings
  implicit none
  private
  public :: chemlanes_solver

  !> Advances the chemistry of many cells. Threads may share one. It is a handle: destroy only one of its copies.
  type :: chemlanes_solver
    private
    type(c_ptr) :: handle = c_null_ptr
  contains
    procedure :: create, destroy, c_handle, advance, rates, thermo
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
  end interface

contains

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

  !> The same for the thermodynamic properties. An output may be one of the state's own arrays.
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
end module
