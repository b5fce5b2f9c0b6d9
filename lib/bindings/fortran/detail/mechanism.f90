!> Reading a mechanism, and asking about it.
module chemlanes_detail_mechanism
  use, intrinsic :: iso_c_binding
  use chemlanes_detail_library, only: c_strings, conclude, from_c
  implicit none
  private
  public :: chemlanes_mechanism, c_mechanism_info, c_read_options

  !> The species and reactions of one ideal-gas phase. It is a handle: destroy only one of its copies.
  type :: chemlanes_mechanism
    private
    type(c_ptr) :: handle = c_null_ptr
  contains
    procedure :: read, destroy, c_handle
    procedure :: species_count, reaction_count, species_name, species_index, molecular_weights
    procedure :: content_hash, warnings, has_transport
    procedure :: element_count, element_name, atomic_weights, composition
    procedure :: equation, reactant_coefficients, product_coefficients
  end type

  type, bind(c) :: c_read_options
    integer(c_size_t) :: size = 0
    type(c_ptr) :: phase = c_null_ptr, thermo_file = c_null_ptr, import_folders = c_null_ptr
    integer(c_int64_t) :: import_folder_count = 0
    type(c_ptr) :: transport_file = c_null_ptr
  end type

  type, bind(c) :: c_mechanism_info
    integer(c_size_t) :: size = 0
    integer(c_int64_t) :: species_count, reaction_count, warning_count
    type(c_ptr) :: species_names, molecular_weights, warnings, name, phase, content_hash
    integer(c_int64_t) :: element_count
    type(c_ptr) :: element_names, atomic_weights, composition, equations
    integer(c_int64_t) :: has_transport
  end type

  interface
    integer(c_int) function c_read(path, options, mechanism) bind(c, name="chemlanes_mechanism_read")
      import
      character(kind=c_char), intent(in) :: path(*)
      type(c_read_options), intent(in) :: options
      type(c_ptr), intent(out) :: mechanism
    end function
    integer(c_int) function c_get_info(mechanism, info) bind(c, name="chemlanes_mechanism_get_info")
      import
      type(c_ptr), value :: mechanism
      type(c_mechanism_info), intent(inout) :: info
    end function
    integer(c_int) function c_species_index(mechanism, name, position) &
      bind(c, name="chemlanes_mechanism_species_index")
      import
      type(c_ptr), value :: mechanism
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int64_t), intent(out) :: position
    end function
    integer(c_int) function c_stoichiometry(mechanism, reaction, reactants, products) &
      bind(c, name="chemlanes_mechanism_stoichiometry")
      import
      type(c_ptr), value :: mechanism
      integer(c_int64_t), value :: reaction
      real(c_double), intent(out), optional :: reactants(*), products(*)
    end function
    subroutine c_destroy(mechanism) bind(c, name="chemlanes_mechanism_destroy")
      import
      type(c_ptr), value :: mechanism
    end subroutine
  end interface

contains

  !> Reads a Cantera YAML or Chemkin file, or a bundled mechanism by its name, in place of any earlier one.
  subroutine read(self, path, phase, thermo_file, import_folders, stat, errmsg, transport_file)
    class(chemlanes_mechanism), intent(inout) :: self
    character(*), intent(in) :: path
    character(*), intent(in), optional :: phase, thermo_file, import_folders(:), transport_file
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_strings), target :: c_phase, c_thermo_file, c_transport_file, c_folders
    type(c_read_options) :: options

    options%size = c_sizeof(options)
    if (present(phase)) then
      call c_phase%assign([phase])
      options%phase = c_phase%starts(1)
    end if
    if (present(thermo_file)) then
      call c_thermo_file%assign([thermo_file])
      options%thermo_file = c_thermo_file%starts(1)
    end if
    if (present(transport_file)) then
      call c_transport_file%assign([transport_file])
      options%transport_file = c_transport_file%starts(1)
    end if
    if (present(import_folders)) then
      call c_folders%assign(import_folders)
      options%import_folders = c_loc(c_folders%starts)
      options%import_folder_count = size(import_folders)
    end if
    call self%destroy()
    call conclude(c_read(trim(path)//c_null_char, options, self%handle), stat, errmsg)
  end subroutine

  !> Frees the mechanism. Solvers that were made from it live on.
  subroutine destroy(self)
    class(chemlanes_mechanism), intent(inout) :: self
    call c_destroy(self%handle)
    self%handle = c_null_ptr
  end subroutine

  !> The chemlanes_mechanism* of the C API.
  pure type(c_ptr) function c_handle(self)
    class(chemlanes_mechanism), intent(in) :: self
    c_handle = self%handle
  end function

  type(c_mechanism_info) function info_of(mechanism) result(info)
    class(chemlanes_mechanism), intent(in) :: mechanism
    info%size = c_sizeof(info)
    call conclude(c_get_info(mechanism%handle, info))
  end function

  !> Copies one string of a C list, counted from 1. It is empty for a position that the list lacks.
  subroutine copy_text(list, count, position, text)
    type(c_ptr), intent(in) :: list
    integer(c_int64_t), intent(in) :: count
    integer, intent(in) :: position
    character(:), allocatable, intent(out) :: text
    type(c_ptr), pointer :: texts(:)

    text = ""
    if (position < 1 .or. position > count) return
    call c_f_pointer(list, texts, [count])
    text = from_c(texts(position))
  end subroutine

  integer function species_count(self)
    class(chemlanes_mechanism), intent(in) :: self
    associate (info => info_of(self))
      species_count = int(info%species_count)
    end associate
  end function

  integer function reaction_count(self)
    class(chemlanes_mechanism), intent(in) :: self
    associate (info => info_of(self))
      reaction_count = int(info%reaction_count)
    end associate
  end function

  !> The name of a species, counted from 1. It is empty for a position that no species has.
  function species_name(self, position) result(name)
    class(chemlanes_mechanism), intent(in) :: self
    integer, intent(in) :: position
    character(:), allocatable :: name
    associate (info => info_of(self))
      call copy_text(info%species_names, info%species_count, position, name)
    end associate
  end function

  !> The position of a species, counted from 1, or 0 for an unknown name. Case is forgiven if that is unambiguous.
  integer function species_index(self, name)
    class(chemlanes_mechanism), intent(in) :: self
    character(*), intent(in) :: name
    integer(c_int64_t) :: position

    call conclude(c_species_index(self%handle, trim(name)//c_null_char, position))
    species_index = int(position) + 1
  end function

  !> The species' molecular weights, in kg/kmol.
  function molecular_weights(self) result(weights)
    class(chemlanes_mechanism), intent(in) :: self
    real(c_double), allocatable :: weights(:)
    real(c_double), pointer :: values(:)

    associate (info => info_of(self))
      call c_f_pointer(info%molecular_weights, values, [info%species_count])
    end associate
    weights = values
  end function

  !> Identifies the chemistry, whichever file it came from.
  function content_hash(self) result(hash)
    class(chemlanes_mechanism), intent(in) :: self
    character(:), allocatable :: hash
    associate (info => info_of(self))
      hash = from_c(info%content_hash)
    end associate
  end function

  !> What the reader tolerated in the files, each ending in a new line.
  function warnings(self) result(text)
    class(chemlanes_mechanism), intent(in) :: self
    character(:), allocatable :: text
    type(c_ptr), pointer :: list(:)
    integer :: i

    text = ""
    associate (info => info_of(self))
      if (info%warning_count == 0) return
      call c_f_pointer(info%warnings, list, [info%warning_count])
    end associate
    do i = 1, size(list)
      text = text//from_c(list(i))//new_line(text)
    end do
  end function

  !> Whether every species has the data that a solver's transport needs.
  logical function has_transport(self)
    class(chemlanes_mechanism), intent(in) :: self
    associate (info => info_of(self))
      has_transport = info%has_transport /= 0
    end associate
  end function

  integer function element_count(self)
    class(chemlanes_mechanism), intent(in) :: self
    associate (info => info_of(self))
      element_count = int(info%element_count)
    end associate
  end function

  !> The symbol of an element, counted from 1. It is empty for a position that no element has.
  function element_name(self, position) result(name)
    class(chemlanes_mechanism), intent(in) :: self
    integer, intent(in) :: position
    character(:), allocatable :: name
    associate (info => info_of(self))
      call copy_text(info%element_names, info%element_count, position, name)
    end associate
  end function

  !> The elements' atomic weights, in kg/kmol.
  function atomic_weights(self) result(weights)
    class(chemlanes_mechanism), intent(in) :: self
    real(c_double), allocatable :: weights(:)
    real(c_double), pointer :: values(:)

    associate (info => info_of(self))
      call c_f_pointer(info%atomic_weights, values, [info%element_count])
    end associate
    weights = values
  end function

  !> The atoms of each element in each species, as (element, species).
  function composition(self) result(atoms)
    class(chemlanes_mechanism), intent(in) :: self
    real(c_double), allocatable :: atoms(:, :)
    real(c_double), pointer :: values(:, :)

    associate (info => info_of(self))
      call c_f_pointer(info%composition, values, [info%element_count, info%species_count])
    end associate
    atoms = values
  end function

  !> The equation of a reaction, counted from 1. It is empty for a position that no reaction has.
  function equation(self, reaction) result(text)
    class(chemlanes_mechanism), intent(in) :: self
    integer, intent(in) :: reaction
    character(:), allocatable :: text
    associate (info => info_of(self))
      call copy_text(info%equations, info%reaction_count, reaction, text)
    end associate
  end function

  !> Each species' stoichiometric coefficient among the reactants of a reaction, counted from 1.
  function reactant_coefficients(self, reaction) result(coefficients)
    class(chemlanes_mechanism), intent(in) :: self
    integer, intent(in) :: reaction
    real(c_double), allocatable :: coefficients(:)

    allocate (coefficients(self%species_count()))
    call conclude(c_stoichiometry(self%handle, reaction - 1_c_int64_t, reactants=coefficients))
  end function

  !> The same among its products.
  function product_coefficients(self, reaction) result(coefficients)
    class(chemlanes_mechanism), intent(in) :: self
    integer, intent(in) :: reaction
    real(c_double), allocatable :: coefficients(:)

    allocate (coefficients(self%species_count()))
    call conclude(c_stoichiometry(self%handle, reaction - 1_c_int64_t, products=coefficients))
  end function
end module
