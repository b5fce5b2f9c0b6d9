!> The Fortran interface of chemlanes, whose manual is docs/fortran.md. Use this module alone: those that it is
!> made of may change in any release.
module chemlanes
  use chemlanes_detail_arrays, only: chemlanes_array, chemlanes_view
  use chemlanes_detail_cells, only: chemlanes_cells, chemlanes_rate_outputs, chemlanes_report, &
                                    chemlanes_thermo_outputs, chemlanes_transport_outputs
  use chemlanes_detail_constants
  use chemlanes_detail_diagnostics, only: chemlanes_diagnostics, chemlanes_failed_cell, chemlanes_statistics
  use chemlanes_detail_library, only: chemlanes_finalize, chemlanes_last_error, chemlanes_version
  use chemlanes_detail_mechanism, only: chemlanes_mechanism
  use chemlanes_detail_solver, only: chemlanes_options, chemlanes_solver
  implicit none
  public
end module
