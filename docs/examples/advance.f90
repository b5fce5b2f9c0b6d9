! Advances the interior of a block of hydrogen and air, which has a layer of ghost cells.
program advance
  use, intrinsic :: iso_fortran_env, only: real64
  use chemlanes
  implicit none
  integer, parameter :: nx = 4, ny = 3
  real(real64), parameter :: dt = 1e-4_real64
  real(real64), parameter :: from_cantera(nx) = [1000.001_real64, 1941.292_real64, 2419.523_real64, 2546.099_real64]
  character(4096) :: path
  real(real64), allocatable, target :: temperature(:, :), pressure(:, :), mass_fractions(:, :, :)
  type(chemlanes_mechanism) :: mechanism
  type(chemlanes_solver) :: solver
  type(chemlanes_cells) :: cells
  type(chemlanes_report) :: report
  integer :: i

  if (command_argument_count() /= 1) error stop "Give the path of h2o2.yaml."
  call get_command_argument(1, path)
  call mechanism%read(path)
  call solver%create(mechanism, chemlanes_options(reactor=CHEMLANES_CONSTANT_PRESSURE))

  allocate (temperature(0:nx + 1, 0:ny + 1), source=0.0_real64)
  allocate (pressure(0:nx + 1, 0:ny + 1), source=101325.0_real64)
  allocate (mass_fractions(0:nx + 1, 0:ny + 1, mechanism%species_count()), source=0.0_real64)
  do i = 1, nx
    temperature(i, 1:ny) = 900 + 100*i
  end do
  mass_fractions(:, :, mechanism%species_index("H2")) = 0.0285_real64
  mass_fractions(:, :, mechanism%species_index("O2")) = 0.2265_real64
  mass_fractions(:, :, mechanism%species_index("N2")) = 0.745_real64

  cells%temperature = chemlanes_view(temperature(1:nx, 1:ny))
  cells%pressure = chemlanes_view(pressure(1:nx, 1:ny))
  cells%mass_fractions = chemlanes_view(mass_fractions(1:nx, 1:ny, :), species_dim=3)
  call solver%advance(cells, dt, report)
  if (report%failed > 0) error stop "Some cells failed."

  do i = 1, nx
    print '(f8.3, " K, Cantera ", f8.3, " K")', temperature(i, 1), from_cantera(i)
    if (.not. all(abs(temperature(i, 1:ny) - from_cantera(i)) < 0.05)) error stop "The temperature is wrong."
  end do
  call solver%destroy()
  call mechanism%destroy()
end program
