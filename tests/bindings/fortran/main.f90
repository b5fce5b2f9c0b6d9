!> Runs the tests. Given a path, it instead reads that mechanism without `stat`.
program main
  use calls_test
  use checks
  use chemlanes
  use mirrors_test
  use sections_test
  implicit none
  character(200) :: path

  if (command_argument_count() == 1) then
    call get_command_argument(1, path)
    call hydrogen%read(path)
    error stop "went on"
  end if

  call hydrogen%read("mechanisms/h2o2.yaml")
  call solver%create(hydrogen)
  call test_mirrors()
  call test_sections()
  call test_calls()
  call solver%destroy()
  call hydrogen%destroy()
  call chemlanes_finalize()
  print "(i0, a, i0, a)", failures, " of ", checks_made, " checks failed"
  if (failures > 0) error stop
end program
