!> Describes the caller's arrays to the library.
module chemlanes_detail_arrays
  use, intrinsic :: iso_c_binding
  implicit none
  private
  public :: chemlanes_array, chemlanes_view

  integer(c_int), parameter :: DOUBLE_TYPE = 0, INT_TYPE = 1

  !> Refers to an array, and by default to none. It is the struct of chemlanes.h.
  type, bind(c) :: chemlanes_array
    type(c_ptr) :: data = c_null_ptr, pointers = c_null_ptr
    integer(c_int) :: type = DOUBLE_TYPE, axes = 0
    integer(c_int64_t) :: extents(3) = 0, strides(3) = 0, columns = 0, column_stride = 0
    real(c_double) :: scale = 0
    integer(c_int64_t) :: reserved(4) = 0
  end type

  !> chemlanes_view(values [, species_dim] [, scale]) refers to an array or a section of one. The argument is a
  !> pointer, so the compiler insists on a target, and may not pass a temporary. Only to a bind(c) procedure does
  !> gfortran 12 pass the right address of a component, such as cells(:)%temperature.
  interface chemlanes_view
    module procedure real_0, real_1, real_2, real_3, real_4, integer_0, integer_1, integer_2, integer_3
    module procedure one_array_per_species
  end interface

contains

  !> corners(0) is the first element, and corners(i) its neighbour along dimension i, or itself if it has none.
  type(chemlanes_array) function describe(element_type, corners, extents, species_dim, scale) result(array)
    integer(c_int), intent(in) :: element_type
    type(c_ptr), intent(in) :: corners(0:)
    integer(c_int64_t), intent(in) :: extents(:)
    integer(c_int), intent(in), optional :: species_dim
    real(c_double), intent(in), optional :: scale
    integer(c_int64_t) :: element_bytes, stride
    integer :: i, column_dim

    array = chemlanes_array(data=corners(0), type=element_type, extents=1)
    if (present(scale)) array%scale = scale
    column_dim = 0
    if (present(species_dim)) column_dim = species_dim
    element_bytes = merge(c_sizeof(0.0_c_double), c_sizeof(0_c_int), element_type == DOUBLE_TYPE)
    do i = 1, size(extents)
      stride = (transfer(corners(i), 0_c_intptr_t) - transfer(corners(0), 0_c_intptr_t))/element_bytes
      if (i == column_dim) then
        array%columns = extents(i)
        array%column_stride = stride
        cycle
      end if
      array%axes = array%axes + 1
      if (array%axes > size(array%extents)) exit  ! The call that gets this array reports it.
      array%extents(array%axes) = extents(i)
      array%strides(array%axes) = stride
    end do
    array%axes = max(array%axes, 1)  ! The species alone are one cell's.
  end function

  !> `firsts` has the address of each species' first cell, and `like` is the view of any one species.
  type(chemlanes_array) function one_array_per_species(firsts, like) result(array)
    type(c_ptr), pointer, contiguous, intent(in) :: firsts(:)
    type(chemlanes_array), intent(in) :: like

    array = like
    array%data = c_null_ptr
    array%columns = size(firsts)
    if (size(firsts) > 0) array%pointers = c_loc(firsts)
  end function

  type(chemlanes_array) function real_0(values, scale) result(array)
    real(c_double), pointer, intent(in) :: values
    real(c_double), intent(in), optional :: scale

    array = chemlanes_array()
    if (.not. associated(values)) return
    array = describe(DOUBLE_TYPE, [c_loc(values), c_loc(values)], [1_c_int64_t], scale=scale)
  end function

  type(chemlanes_array) function real_1(values, species_dim, scale) result(array) bind(c, name="")
    real(c_double), pointer, intent(in) :: values(:)
    integer(c_int), intent(in), optional :: species_dim
    real(c_double), intent(in), optional :: scale
    integer :: lo(1), up(1)
    type(c_ptr) :: corners(0:1)

    array = chemlanes_array()
    if (.not. associated(values)) return
    lo = lbound(values)
    up = min(lo + 1, ubound(values))
    corners = c_null_ptr
    if (all(up >= lo)) corners = [c_loc(values(lo(1))), c_loc(values(up(1)))]
    array = describe(DOUBLE_TYPE, corners, shape(values, c_int64_t), species_dim, scale)
  end function

  type(chemlanes_array) function real_2(values, species_dim, scale) result(array) bind(c, name="")
    real(c_double), pointer, intent(in) :: values(:, :)
    integer(c_int), intent(in), optional :: species_dim
    real(c_double), intent(in), optional :: scale
    integer :: lo(2), up(2)
    type(c_ptr) :: corners(0:2)

    array = chemlanes_array()
    if (.not. associated(values)) return
    lo = lbound(values)
    up = min(lo + 1, ubound(values))
    corners = c_null_ptr
    if (all(up >= lo)) then
      corners(0) = c_loc(values(lo(1), lo(2)))
      corners(1) = c_loc(values(up(1), lo(2)))
      corners(2) = c_loc(values(lo(1), up(2)))
    end if
    array = describe(DOUBLE_TYPE, corners, shape(values, c_int64_t), species_dim, scale)
  end function

  type(chemlanes_array) function real_3(values, species_dim, scale) result(array) bind(c, name="")
    real(c_double), pointer, intent(in) :: values(:, :, :)
    integer(c_int), intent(in), optional :: species_dim
    real(c_double), intent(in), optional :: scale
    integer :: lo(3), up(3)
    type(c_ptr) :: corners(0:3)

    array = chemlanes_array()
    if (.not. associated(values)) return
    lo = lbound(values)
    up = min(lo + 1, ubound(values))
    corners = c_null_ptr
    if (all(up >= lo)) then
      corners(0) = c_loc(values(lo(1), lo(2), lo(3)))
      corners(1) = c_loc(values(up(1), lo(2), lo(3)))
      corners(2) = c_loc(values(lo(1), up(2), lo(3)))
      corners(3) = c_loc(values(lo(1), lo(2), up(3)))
    end if
    array = describe(DOUBLE_TYPE, corners, shape(values, c_int64_t), species_dim, scale)
  end function

  type(chemlanes_array) function real_4(values, species_dim, scale) result(array) bind(c, name="")
    real(c_double), pointer, intent(in) :: values(:, :, :, :)
    integer(c_int), intent(in) :: species_dim
    real(c_double), intent(in), optional :: scale
    integer :: lo(4), up(4)
    type(c_ptr) :: corners(0:4)

    array = chemlanes_array()
    if (.not. associated(values)) return
    lo = lbound(values)
    up = min(lo + 1, ubound(values))
    corners = c_null_ptr
    if (all(up >= lo)) then
      corners(0) = c_loc(values(lo(1), lo(2), lo(3), lo(4)))
      corners(1) = c_loc(values(up(1), lo(2), lo(3), lo(4)))
      corners(2) = c_loc(values(lo(1), up(2), lo(3), lo(4)))
      corners(3) = c_loc(values(lo(1), lo(2), up(3), lo(4)))
      corners(4) = c_loc(values(lo(1), lo(2), lo(3), up(4)))
    end if
    array = describe(DOUBLE_TYPE, corners, shape(values, c_int64_t), species_dim, scale)
  end function

  type(chemlanes_array) function integer_0(values) result(array)
    integer(c_int), pointer, intent(in) :: values

    array = chemlanes_array()
    if (.not. associated(values)) return
    array = describe(INT_TYPE, [c_loc(values), c_loc(values)], [1_c_int64_t])
  end function

  type(chemlanes_array) function integer_1(values) result(array) bind(c, name="")
    integer(c_int), pointer, intent(in) :: values(:)
    integer :: lo(1), up(1)
    type(c_ptr) :: corners(0:1)

    array = chemlanes_array()
    if (.not. associated(values)) return
    lo = lbound(values)
    up = min(lo + 1, ubound(values))
    corners = c_null_ptr
    if (all(up >= lo)) corners = [c_loc(values(lo(1))), c_loc(values(up(1)))]
    array = describe(INT_TYPE, corners, shape(values, c_int64_t))
  end function

  type(chemlanes_array) function integer_2(values) result(array) bind(c, name="")
    integer(c_int), pointer, intent(in) :: values(:, :)
    integer :: lo(2), up(2)
    type(c_ptr) :: corners(0:2)

    array = chemlanes_array()
    if (.not. associated(values)) return
    lo = lbound(values)
    up = min(lo + 1, ubound(values))
    corners = c_null_ptr
    if (all(up >= lo)) then
      corners(0) = c_loc(values(lo(1), lo(2)))
      corners(1) = c_loc(values(up(1), lo(2)))
      corners(2) = c_loc(values(lo(1), up(2)))
    end if
    array = describe(INT_TYPE, corners, shape(values, c_int64_t))
  end function

  type(chemlanes_array) function integer_3(values) result(array) bind(c, name="")
    integer(c_int), pointer, intent(in) :: values(:, :, :)
    integer :: lo(3), up(3)
    type(c_ptr) :: corners(0:3)

    array = chemlanes_array()
    if (.not. associated(values)) return
    lo = lbound(values)
    up = min(lo + 1, ubound(values))
    corners = c_null_ptr
    if (all(up >= lo)) then
      corners(0) = c_loc(values(lo(1), lo(2), lo(3)))
      corners(1) = c_loc(values(up(1), lo(2), lo(3)))
      corners(2) = c_loc(values(lo(1), up(2), lo(3)))
      corners(3) = c_loc(values(lo(1), lo(2), up(3)))
    end if
    array = describe(INT_TYPE, corners, shape(values, c_int64_t))
  end function
end module
