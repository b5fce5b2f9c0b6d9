!> The mechanism's queries, a solver's optional arrays, and errors.
module calls_test
  use checks
  implicit none
  private
  public :: test_calls

  integer, parameter :: cell_count = 3
  real(real64), target :: temperature(cell_count), pressure(cell_count), fractions(species, cell_count)

contains

  subroutine test_calls()
    call mechanism_answers()
    call masked_and_failed_cells()
    call diagnostics_by_zone()
    call species_map_and_units()
    call thermo_and_rates()
    call other_properties()
    call unity_lewis_number()
    call errors_come_back_as_text()
  end subroutine

  type(chemlanes_cells) function fresh_cells() result(cells)
    call fill(temperature, pressure, fractions)
    cells%temperature = chemlanes_view(temperature)
    cells%pressure = chemlanes_view(pressure)
    cells%mass_fractions = chemlanes_view(fractions, species_dim=1)
  end function

  subroutine mechanism_answers()
    real(real64) :: weights(species)

    weights = hydrogen%molecular_weights()
    call check(all([hydrogen%species_count(), hydrogen%reaction_count()] == [species, 29]), "counts")
    call check(hydrogen%species_name(1) == "H2", "a name")
    call check(len(hydrogen%species_name(species + 1)) == 0, "no name")
    call check(all([hydrogen%species_index("o2  "), hydrogen%species_index("CH4")] == [4, 0]), "indices")
    call check(abs(weights(4) - 31.998_real64) < 1e-12_real64, "weights")
    call check(hydrogen%element_count() == 4, "the elements")
    call check(hydrogen%element_name(3) == "Ar", "an element")
    call check(all(abs(matmul(hydrogen%atomic_weights(), hydrogen%composition()) - weights) < 1e-12_real64), "atoms")
    call check(hydrogen%equation(1) == "2 O + M <=> O2 + M", "an equation")
    call check(len(hydrogen%equation(30)) == 0, "no equation")
    call check(all(nint(hydrogen%product_coefficients(1)) == [0, 0, 0, 1, 0, 0, 0, 0, 0, 0]), "products")
    call check(hydrogen%has_transport(), "transport data")
    call check(len(hydrogen%warnings()) == 0, "no warnings")
    call check(len(hydrogen%content_hash()) >= 16, "the hash")
    call check(scan(chemlanes_version(), ".") > 1, "the version")
  end subroutine

  subroutine masked_and_failed_cells()
    integer, target :: flags(2, cell_count)
    type(chemlanes_cells) :: cells
    type(chemlanes_report) :: report
    integer :: stat

    cells = fresh_cells()
    temperature(3) = -1
    flags(1, :) = [0, 9, 0]
    cells%mask = chemlanes_view(flags(1, :))
    cells%skip_value = 9
    cells%status = chemlanes_view(flags(2, :))
    call solver%advance(cells, dt, report)  ! A failed cell does not stop the program.
    call check(all(flags(2, :) == [CHEMLANES_STATUS_ADVANCED, CHEMLANES_STATUS_SKIPPED, &
                                   CHEMLANES_STATUS_INVALID_STATE]), "statuses")
    call check(all([report%advanced, report%skipped, report%failed] == 1) .and. report%steps > 1, "the report")
    call solver%advance(cells, dt, report, stat)
    call check(stat == CHEMLANES_CELLS_FAILED, "stat tells of a failed cell")
  end subroutine

  subroutine diagnostics_by_zone()
    integer, target :: zone(cell_count)
    type(chemlanes_cells) :: cells
    type(chemlanes_report) :: report
    type(chemlanes_diagnostics) :: diagnostics
    type(chemlanes_statistics) :: total, second
    type(chemlanes_failed_cell) :: first, next

    cells = fresh_cells()
    pressure(2) = -1
    zone = [1, 2, 2]
    cells%zone = chemlanes_view(zone)
    call diagnostics%create(failures_to_keep=4)
    call solver%advance(cells, dt, report, diagnostics=diagnostics)
    total = diagnostics%total()
    second = diagnostics%zone(2)
    first = diagnostics%failure(1)
    next = diagnostics%failure(2)
    call check(all([total%cells, total%advanced, total%invalid_state] == [3, 2, 1]), "counts of statuses")
    call check(total%steps == report%steps, "the steps")
    call check(total%lowest_temperature == minval(temperature(::2)), "the lowest temperature")
    call check(second%highest_temperature == temperature(3) .and. second%energy_residual_cell == 3, "a zone")
    call check(first%cell == 2 .and. first%status == CHEMLANES_STATUS_INVALID_STATE .and. next%cell == 0, "failures")
    call diagnostics%destroy()
  end subroutine

  subroutine species_map_and_units()
    type(chemlanes_options) :: options
    type(chemlanes_solver) :: reversed
    type(chemlanes_cells) :: cells
    type(chemlanes_report) :: report
    real(real64) :: expected(species, cell_count)
    integer :: k

    call solver%advance(fresh_cells(), dt, report)
    expected = fractions

    allocate (options%species(species))
    do k = 1, species
      options%species(k) = hydrogen%species_name(species + 1 - k)
    end do
    call reversed%create(hydrogen, options)
    cells = fresh_cells()
    fractions = fractions(species:1:-1, :)
    pressure = pressure/1024
    cells%pressure = chemlanes_view(pressure, scale=1024.0_real64)
    call reversed%advance(cells, dt, report)
    call check(all(fractions(species:1:-1, :) == expected), "species in another order, and other units")
    call reversed%destroy()
  end subroutine

  subroutine thermo_and_rates()
    real(real64), parameter :: gas_constant = 8314.46261815324_real64
    real(real64), target :: density(cell_count), production(cell_count, species)
    real(real64) :: weights(species), moles(cell_count)
    type(chemlanes_cells) :: cells
    type(chemlanes_report) :: report

    cells = fresh_cells()
    call solver%advance(cells, dt, report)
    weights = hydrogen%molecular_weights()
    moles = matmul(1/weights, fractions)
    call solver%thermo(cells, chemlanes_thermo_outputs(density=chemlanes_view(density)), report)
    call check(all(abs(density*moles*gas_constant*temperature/pressure - 1) < 1e-13_real64), "the gas law")
    production = 0
    call solver%rates(cells, chemlanes_rate_outputs(production_rates=chemlanes_view(production, 2)), report)
    call check(all(abs(matmul(production, weights)) < 1e-10_real64*matmul(abs(production), weights)), &
               "the rates conserve mass")
  end subroutine

  subroutine other_properties()
    real(real64), target :: forward(29, cell_count), reverse(29, cell_count), moles(species, cell_count)
    real(real64), target :: density(cell_count), found(cell_count), sound(cell_count), cp(cell_count), cv(cell_count)
    type(chemlanes_cells) :: cells
    type(chemlanes_report) :: report

    cells = fresh_cells()
    call solver%equilibrate(cells, report)
    call check(report%advanced == cell_count .and. all(temperature > 2400), "equilibrium is hot")
    call solver%rates(cells, chemlanes_rate_outputs(forward_rates=chemlanes_view(forward, 1), &
                                                    reverse_rates=chemlanes_view(reverse, 1)), report)
    call check(all(abs(forward - reverse) <= 1e-9_real64*forward) .and. any(forward > 1), "detailed balance")
    call solver%thermo(cells, chemlanes_thermo_outputs(density=chemlanes_view(density), cp=chemlanes_view(cp), &
                                                       cv=chemlanes_view(cv), sound_speed=chemlanes_view(sound), &
                                                       mole_fractions=chemlanes_view(moles, 1)), report)
    call check(all(abs(sound**2*density*cv/(cp*pressure) - 1) < 1e-13_real64), "the speed of sound")
    call check(all(abs(sum(moles, 1) - 1) < 1e-13_real64), "mole fractions")
    cells = chemlanes_cells(pressure=cells%pressure, density=chemlanes_view(density), &
                            mass_fractions=cells%mass_fractions, given=CHEMLANES_GIVEN_PRESSURE_AND_DENSITY)
    call solver%thermo(cells, chemlanes_thermo_outputs(temperature=chemlanes_view(found)), report)
    call check(all(abs(found - temperature) < 1e-9_real64), "the temperature from pressure and density")
  end subroutine

  subroutine unity_lewis_number()
    real(real64), target :: conductivity(cell_count), diffusion(species, cell_count)
    real(real64), target :: density(cell_count), cp(cell_count)
    type(chemlanes_solver) :: unity
    type(chemlanes_cells) :: cells
    type(chemlanes_report) :: report

    cells = fresh_cells()
    call unity%create(hydrogen, chemlanes_options(lewis_numbers=[1.0_real64]))
    call unity%thermo(cells, chemlanes_thermo_outputs(density=chemlanes_view(density), cp=chemlanes_view(cp)), report)
    call unity%transport(cells, chemlanes_transport_outputs(thermal_conductivity=chemlanes_view(conductivity), &
                                diffusion_coefficients_mass=chemlanes_view(diffusion, 1)), report)
    call check(all(abs(diffusion(1, :)*density*cp/conductivity - 1) < 1e-12_real64), "heat and mass diffuse alike")
    call unity%destroy()
  end subroutine

  subroutine errors_come_back_as_text()
    type(chemlanes_mechanism) :: mechanism
    type(chemlanes_solver) :: never_made
    type(chemlanes_cells) :: cells
    type(chemlanes_report) :: report
    real(real64), target :: too_many_axes(1, 1, 1, 1)
    character(300) :: errmsg
    integer :: stat

    call mechanism%read("gri30  ")
    call check(mechanism%species_count() == 53, "a bundled mechanism is found by its name")
    call mechanism%read("missing.yaml   ", stat=stat, errmsg=errmsg)
    call expect("missing.yaml: ")
    call mechanism%read("mechanisms/h2o2.yaml", phase="liquid ", stat=stat, errmsg=errmsg)
    call expect("no phase 'liquid'")
    call mechanism%read("mechanisms/h2o2.yaml", thermo_file="therm.dat", stat=stat, errmsg=errmsg)
    call expect("therm.dat")
    call never_made%create(mechanism, stat=stat, errmsg=errmsg)
    call expect("mechanism")
    call never_made%create(hydrogen, chemlanes_options(rtol=-1), stat, errmsg)
    call expect("rtol")
    cells = fresh_cells()
    call never_made%advance(cells, dt, report, stat, errmsg)
    call expect("solver")
    cells%pressure = chemlanes_view(pressure(2:))
    call solver%advance(cells, dt, report, stat, errmsg)
    call expect("pressure")
    cells = fresh_cells()
    cells%mass_fractions = chemlanes_view(fractions)
    call solver%advance(cells, dt, report, stat, errmsg)
    call expect("mass_fractions")
    cells%mass_fractions = chemlanes_view(too_many_axes, species_dim=5)
    call solver%advance(cells, dt, report, stat, errmsg)
    call expect("mass_fractions")
    cells = fresh_cells()
    cells%status = chemlanes_view(pressure)
    call solver%advance(cells, dt, report, stat, errmsg)
    call expect("status")

    errmsg = "as it was"
    call solver%advance(fresh_cells(), dt, report, stat, errmsg)
    call check(stat == CHEMLANES_OK .and. errmsg == "as it was", "success leaves errmsg alone")

  contains

    subroutine expect(words)
      character(*), intent(in) :: words
      call check(stat == CHEMLANES_INPUT_ERROR .and. index(errmsg, words) > 0, words//" in: "//trim(errmsg))
      call check(index(chemlanes_last_error(), trim(errmsg)) == 1, "the last error is: "//trim(errmsg))
    end subroutine
  end subroutine
end module
