!> The arguments of a solver's calls, and the structs that C gets for them. chemlanes.h explains each member.
module chemlanes_detail_cells
  use, intrinsic :: iso_c_binding
  use chemlanes_detail_arrays, only: chemlanes_array
  use chemlanes_detail_constants, only: CHEMLANES_GIVEN_AUTOMATIC
  implicit none
  private
  public :: chemlanes_cells, chemlanes_rate_outputs, chemlanes_thermo_outputs, chemlanes_transport_outputs
  public :: chemlanes_report
  public :: c_cells, to_c, sized

  !> The caller's arrays for one call. Set the members of this type and the next by name: later releases may add more.
  type :: chemlanes_cells
    type(chemlanes_array) :: temperature, pressure, density, mass_fractions, partial_densities
    type(chemlanes_array) :: enthalpy, internal_energy
    type(chemlanes_array) :: dt, mask, step_size, rate_multipliers, species_sources, energy_source
    type(chemlanes_array) :: status, steps, mean_rates, heat_release_rate, chemical_time, zone
    integer :: given = CHEMLANES_GIVEN_AUTOMATIC, skip_value = 0
    logical :: keep_state = .false., sources_per_volume = .false.
    type(c_ptr) :: stream = c_null_ptr  !< A cudaStream_t, or null for the default stream.
  end type

  !> The outputs of a solver's rates, each optional.
  type, bind(c) :: chemlanes_rate_outputs
    integer(c_size_t), private :: size = 0
    type(chemlanes_array) :: production_rates, jacobian, forward_rates, reverse_rates
  end type

  !> The outputs of a solver's thermo, each optional.
  type, bind(c) :: chemlanes_thermo_outputs
    integer(c_size_t), private :: size = 0
    type(chemlanes_array) :: temperature, pressure, density, enthalpy, internal_energy, cp, cv
    type(chemlanes_array) :: mean_molecular_weight, species_enthalpies
    type(chemlanes_array) :: entropy, sound_speed, species_cp, mole_fractions
  end type

  !> The outputs of a solver's transport, each optional.
  type, bind(c) :: chemlanes_transport_outputs
    integer(c_size_t), private :: size = 0
    type(chemlanes_array) :: viscosity, thermal_conductivity
    type(chemlanes_array) :: diffusion_coefficients, diffusion_coefficients_mole, diffusion_coefficients_mass
    type(chemlanes_array) :: thermal_diffusion_coefficients
  end type

  !> How many cells of a call ended in which way, and the steps that they attempted.
  type, bind(c) :: chemlanes_report
    integer(c_size_t), private :: size = 0
    integer(c_int64_t) :: advanced = 0, repaired = 0, skipped = 0, failed = 0, steps = 0
  end type

  !> The struct chemlanes_cells of chemlanes.h.
  type, bind(c) :: c_cells
    integer(c_size_t) :: size
    type(c_ptr) :: stream
    integer(c_int) :: given, keep_state, skip_value, sources_per_volume
    type(chemlanes_array) :: arrays(19)
  end type

  !> A copy whose `size` is set, as C wants it.
  interface sized
    module procedure sized_rate_outputs, sized_thermo_outputs, sized_transport_outputs, sized_report
  end interface

contains

  type(c_cells) function to_c(cells) result(struct)
    type(chemlanes_cells), intent(in) :: cells

    struct%size = c_sizeof(struct)
    struct%stream = cells%stream
    struct%given = cells%given
    struct%keep_state = merge(1, 0, cells%keep_state)
    struct%skip_value = cells%skip_value
    struct%sources_per_volume = merge(1, 0, cells%sources_per_volume)
    struct%arrays = [cells%temperature, cells%pressure, cells%density, cells%mass_fractions, &
                     cells%partial_densities, cells%enthalpy, cells%internal_energy, cells%dt, cells%mask, &
                     cells%step_size, cells%rate_multipliers, cells%species_sources, cells%energy_source, &
                     cells%status, cells%steps, cells%mean_rates, cells%heat_release_rate, &
                     cells%chemical_time, cells%zone]
  end function

  type(chemlanes_rate_outputs) function sized_rate_outputs(outputs) result(struct)
    type(chemlanes_rate_outputs), intent(in) :: outputs
    struct = outputs
    struct%size = c_sizeof(struct)
  end function

  type(chemlanes_thermo_outputs) function sized_thermo_outputs(outputs) result(struct)
    type(chemlanes_thermo_outputs), intent(in) :: outputs
    struct = outputs
    struct%size = c_sizeof(struct)
  end function

  type(chemlanes_transport_outputs) function sized_transport_outputs(outputs) result(struct)
    type(chemlanes_transport_outputs), intent(in) :: outputs
    struct = outputs
    struct%size = c_sizeof(struct)
  end function

  type(chemlanes_report) function sized_report(report) result(struct)
    type(chemlanes_report), intent(in) :: report
    struct = report
    struct%size = c_sizeof(struct)
  end function
end module
