!> What the tests share.
module checks
  use, intrinsic :: iso_fortran_env, only: real64
  use chemlanes
  implicit none
  public

  integer, parameter :: species = 10
  real(real64), parameter :: dt = 1e-4_real64, atmosphere = 101325
  type(chemlanes_mechanism) :: hydrogen
  type(chemlanes_solver) :: solver
  integer :: checks_made = 0, failures = 0

contains

  subroutine check(condition, what)
    logical, intent(in) :: condition
    character(*), intent(in) :: what

    checks_made = checks_made + 1
    if (condition) return
    failures = failures + 1
    print "(2a)", "FAILED: ", what
  end subroutine

  !> Hydrogen and air, different in each cell, and hot enough to burn within dt.
  subroutine fill(temperature, pressure, fractions)
    real(real64), intent(out) :: temperature(:), pressure(:), fractions(:, :)
    integer :: i

    fractions = 0
    do i = 1, size(temperature)
      temperature(i) = 1200 + 10*i
      pressure(i) = atmosphere + 1000*i
      fractions(hydrogen%species_index("H2"), i) = 0.02_real64 + i*1e-4_real64
      fractions(hydrogen%species_index("O2"), i) = 0.22_real64
      fractions(hydrogen%species_index("N2"), i) = 1 - sum(fractions(:, i))
    end do
  end subroutine
end module
