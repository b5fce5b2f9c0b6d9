!> The Fortran module on real ranks, of which the last has the flame.
program fortran_test
  use, intrinsic :: iso_fortran_env, only: int64, real64
  use chemlanes
  use chemlanes_distributed
  use mpi
  implicit none
  integer, parameter :: PRESSURE = 11, TEMPERATURE = 12
  ! Boxes of 8 by 10 cells with ghosts, whose first ten components are the species.
  real(real64), target :: alone(0:9, 0:11, 12), shared(0:9, 0:11, 12)
  type(chemlanes_mechanism) :: mechanism
  type(chemlanes_solver) :: solver
  type(chemlanes_balancer) :: balancer
  type(chemlanes_cells) :: alone_cells, shared_cells
  type(chemlanes_report) :: expected, report
  type(chemlanes_balance) :: balance
  character(200) :: message
  integer :: rank, ranks, reversed, stat, round

  call MPI_Init(stat)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, stat)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks, stat)
  call MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, reversed, stat)
  call mechanism%read("mechanisms/h2o2.yaml")
  call solver%create(mechanism)
  call balancer%create(solver, MPI_COMM_NULL, stat, message)
  if (stat /= CHEMLANES_INPUT_ERROR .or. index(message, "MPI_COMM_NULL") == 0) error stop "no communicator"
  call balancer%create(solver, reversed)

  do round = 1, 2
    call fill(alone, alone_cells)
    call fill(shared, shared_cells)
    call solver%advance(alone_cells, 3e-5_real64, expected)
    call balancer%advance(shared_cells, 3e-5_real64, report)
    if (any(transfer(shared, [0_int64]) /= transfer(alone, [0_int64]))) error stop "the bits differ"
    if (report%advanced /= 80 .or. report%steps /= expected%steps) error stop "the reports differ"
  end do
  balance = balancer%balance()
  if (balance%partners /= merge(ranks - 1, 1, rank == ranks - 1)) error stop "no cells were lent"
  if (balance%bytes_sent /= 96*(balance%lent + balance%borrowed)) error stop "the traffic is wrong"

  call balancer%advance(shared_cells, merge(-1.0_real64, 1e-6_real64, rank == ranks - 1), report, stat, message)
  if (stat /= CHEMLANES_INPUT_ERROR .or. index(message, "rank 0: dt is -1") == 0) error stop "no error"

  call MPI_Finalize(stat)
  call balancer%destroy()
  call solver%destroy()
  call mechanism%destroy()

contains

  subroutine fill(box, cells)
    real(real64), target, intent(out) :: box(0:, 0:, :)
    type(chemlanes_cells), intent(out) :: cells
    integer :: i

    box = 0
    box(:, :, mechanism%species_index("H2")) = 0.03_real64
    box(:, :, mechanism%species_index("O2")) = 0.22_real64
    box(:, :, mechanism%species_index("N2")) = 0.75_real64
    box(:, :, PRESSURE) = 1e5_real64
    box(:, :, TEMPERATURE) = reshape([(merge(1400, 300, rank == ranks - 1) + i, i=1, 120)], [10, 12])
    cells%temperature = chemlanes_view(box(1:8, 1:10, TEMPERATURE))
    cells%pressure = chemlanes_view(box(1:8, 1:10, PRESSURE))
    cells%mass_fractions = chemlanes_view(box(1:8, 1:10, 1:10), species_dim=3)
  end subroutine
end program
