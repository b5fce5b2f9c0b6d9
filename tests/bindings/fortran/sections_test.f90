!> However the cells are laid out, they get the bits of a call from C, and nothing around them changes.
module sections_test
  use, intrinsic :: iso_c_binding
  use checks
  implicit none
  private
  public :: test_sections

  integer, parameter :: nx = 4, ny = 3, nz = 2, cell_count = nx*ny*nz
  real(real64), parameter :: ghost = -7
  real(real64), dimension(cell_count) :: old_temperature, new_temperature, old_pressure
  real(real64), dimension(species, cell_count) :: old_fractions, new_fractions

  interface
    integer(c_int) function advance_in_c(temperature, pressure, fractions, count, seconds) bind(c)
      import
      real(c_double) :: temperature(*), pressure(*), fractions(*)
      integer(c_int), value :: count
      real(c_double), value :: seconds
    end function
  end interface

contains

  subroutine test_sections()
    call fill(old_temperature, old_pressure, old_fractions)
    new_temperature = old_temperature
    new_fractions = old_fractions
    call check(advance_in_c(new_temperature, old_pressure, new_fractions, cell_count, dt) == 0, "from C")
    call check(all(new_temperature > old_temperature + 500), "the cells burn")
    call box_with_ghost_cells()
    call strided_and_reversed()
    call array_of_structures()
    call one_array_per_species()
    call one_cell_and_none()
  end subroutine

  subroutine advance(temperature, pressure, fractions, expected_cells)
    type(chemlanes_array) :: temperature, pressure, fractions
    integer, intent(in) :: expected_cells
    type(chemlanes_report) :: report

    call solver%advance(chemlanes_cells(temperature=temperature, pressure=pressure, mass_fractions=fractions), &
                        dt, report)
    call check(report%advanced == expected_cells, "all cells are advanced")
  end subroutine

  subroutine box_with_ghost_cells()
    real(real64), target :: state(-1:nx + 2, -1:ny + 2, -1:nz + 2, species + 3)
    real(real64) :: expected(-1:nx + 2, -1:ny + 2, -1:nz + 2, species + 3)

    state = ghost
    state(1:nx, 1:ny, 1:nz, 1) = reshape(old_temperature, [nx, ny, nz])
    state(1:nx, 1:ny, 1:nz, 2) = reshape(old_pressure, [nx, ny, nz])
    state(1:nx, 1:ny, 1:nz, 4:) = reshape(transpose(old_fractions), [nx, ny, nz, species])
    expected = state
    expected(1:nx, 1:ny, 1:nz, 1) = reshape(new_temperature, [nx, ny, nz])
    expected(1:nx, 1:ny, 1:nz, 4:) = reshape(transpose(new_fractions), [nx, ny, nz, species])
    call advance(chemlanes_view(state(1:nx, 1:ny, 1:nz, 1)), chemlanes_view(state(1:nx, 1:ny, 1:nz, 2)), &
                 chemlanes_view(state(1:nx, 1:ny, 1:nz, 4:), species_dim=4), cell_count)
    call check(all(state == expected), "a box with ghost cells")
  end subroutine

  subroutine strided_and_reversed()
    integer, parameter :: rows = ny*nz
    real(real64), allocatable, target :: temperature(:, :), pressure(:, :), fractions(:, :, :)

    allocate (temperature(3*nx, rows), fractions(2*species, nx, 0:rows), source=ghost)
    temperature(::3, rows:1:-1) = reshape(old_temperature, [nx, rows])
    pressure = reshape(old_pressure, [nx, rows])
    fractions(::2, nx:1:-1, 1:) = reshape(old_fractions, [species, nx, rows])
    call advance(chemlanes_view(temperature(::3, rows:1:-1)), chemlanes_view(pressure), &
                 chemlanes_view(fractions(::2, nx:1:-1, 1:), species_dim=1), cell_count)
    call check(all([temperature(::3, rows:1:-1)] == new_temperature), "strided temperatures")
    call check(all([fractions(::2, nx:1:-1, 1:)] == [new_fractions]), "strided fractions")
    call check(count(temperature /= ghost) == cell_count .and. count(fractions /= ghost) == size(new_fractions), &
               "the gaps are untouched")
  end subroutine

  subroutine array_of_structures()
    type :: cell
      integer :: label
      real(real64) :: pressure, temperature
    end type
    type(cell), allocatable, target :: mesh(:)
    real(real64), target :: fractions(species, cell_count)

    allocate (mesh(cell_count))
    mesh%label = 5
    mesh%temperature = old_temperature
    mesh%pressure = old_pressure
    fractions = old_fractions
    call advance(chemlanes_view(mesh(:)%temperature), chemlanes_view(mesh(:)%pressure), &
                 chemlanes_view(fractions, species_dim=1), cell_count)
    call check(all(mesh%temperature == new_temperature) .and. all(mesh%label == 5), "components")
    call check(all(fractions == new_fractions), "contiguous fractions")
  end subroutine

  subroutine one_array_per_species()
    type :: field
      real(real64), allocatable :: values(:)
    end type
    type(field), target :: fractions(species)
    type(c_ptr), target :: firsts(species)
    real(real64), target :: temperature(cell_count), pressure(cell_count)
    integer :: k

    temperature = old_temperature
    pressure = old_pressure
    do k = 1, species
      fractions(k)%values = [ghost, old_fractions(k, :)]
      firsts(k) = c_loc(fractions(k)%values(2))
    end do
    call advance(chemlanes_view(temperature), chemlanes_view(pressure), &
                 chemlanes_view(firsts, like=chemlanes_view(fractions(1)%values(2:))), cell_count)
    do k = 1, species
      call check(all(fractions(k)%values == [ghost, new_fractions(k, :)]), "one array per species")
    end do
  end subroutine

  subroutine one_cell_and_none()
    real(real64), target :: temperature(cell_count), pressure(cell_count), fractions(species, cell_count)
    type(chemlanes_array) :: none
    real(real64), pointer :: nowhere(:)

    nowhere => null()
    none = chemlanes_view(nowhere)
    call check(none%axes == 0 .and. .not. c_associated(none%data), "a null pointer stands for no array")
    temperature = old_temperature
    pressure = old_pressure
    fractions = old_fractions
    call advance(chemlanes_view(temperature(2:1)), chemlanes_view(pressure(2:1)), &
                 chemlanes_view(fractions(:, 2:1), species_dim=1), 0)
    call advance(chemlanes_view(temperature(3)), chemlanes_view(pressure(3)), &
                 chemlanes_view(fractions(:, 3), species_dim=1), 1)
    call check(temperature(3) == new_temperature(3) .and. all(fractions(:, 3) == new_fractions(:, 3)), "one cell")
    call check(count(temperature /= old_temperature) == 1, "no other cell")
  end subroutine
end module
