package engine

import "time"

// Resource declares a managed resource.
type Resource struct {
	// Name lacks the provider's prefix.
	Name        string
	Description string
	Deprecated  string
	Attributes  []Attribute
	// Carried, Unsent and Closed are those of Attribute, for the root object.
	Carried []string
	Unsent  []Path
	Closed  bool
	Rules   []Rule
	// Identity lists the attribute paths of the scalars that address one object,
	// parents first. The import id is their values joined by slashes.
	Identity []string
	// Singleton marks an object that always exists, which a create overwrites.
	Singleton bool

	// Without Update every change replaces the object. Without Delete, destroy
	// forgets it with a warning. Steps can stand in for any of the four.
	Create, Read, Update, Delete *Operation
	UpdateStyle                  UpdateStyle
	UpdateMask                   *UpdateMask
	// IdempotencyHeader names a header that is known to make a create safe to repeat.
	IdempotencyHeader string
	// Serialize lists attribute paths. Writes to objects, of any resource, that
	// have the same values there run one at a time.
	Serialize []string
	// SerializeAll runs all writes to this resource's objects one at a time.
	SerializeAll bool

	// List lists the objects. Its required parameters name attributes of the
	// resource. ListArguments has an attribute for each parameter that users can
	// give the list resource, the required ones included.
	List          *Operation
	ListArguments []Attribute
	Lookup        *Lookup
	Parent        *Parent
	Absence       Absence
	Status        *Status
	Run           *Run
	Lifecycle     Lifecycle
	Timeouts      Timeouts

	// Version is the schema version, and Upgrades lead up to it.
	Version  int64
	Upgrades []Upgrade

	// Settings is data from the mapping that only overlays read.
	Settings map[string]string
	Steps    Steps

	additions additions
}

// UpdateStyle is what the body of an update holds.
type UpdateStyle uint8

// The update styles.
const (
	FullUpdate UpdateStyle = iota // every updatable value, unmanaged ones as the API has them
	MergePatch                    // the changed values, with null for a removed one
)

// UpdateMask names the changed properties, joined by commas, in either a query
// parameter or a property of the whole body.
type UpdateMask struct {
	Param, Property string
	// SnakeCase spells the names as protobuf field names.
	SnakeCase bool
}

// Lookup finds objects by name: in a list, or with Read.
type Lookup struct {
	// Attribute is the attribute path of the name.
	Attribute string
	// Param narrows the list on the server. It is sent as Template, with "{}"
	// replaced by the name, or as the name alone.
	Param, Template string
	IgnoreCase      bool
	// Unique refuses to create a namesake.
	Unique bool
	// Read gets the object that has the name, in place of a list.
	Read *Operation
}

// Parent says that objects live inside those of another resource and go with them.
type Parent struct {
	Resource string
	// Attributes are the attribute paths that hold the parent's Identity, in its order.
	Attributes []string
	// ChildID is the attribute path at which the parent holds its only child's id.
	ChildID string
}

// Absence says which answers to a read mean that the object no longer exists.
// An HTML page never does.
type Absence struct {
	// Gone defaults to 404 and 410, less those in Confirm.
	Gone []int
	// Confirm lists statuses that count only once List or Parent proves it.
	Confirm []int
}

// Status says what the values of a status attribute mean, ignoring case. Any
// value that is not listed means that the object is still changing.
type Status struct {
	// Attribute and Reason are attribute paths. Reason explains a failure.
	Attribute, Reason              string
	Ready, Failed, Suspended, Gone []string
}

// Run marks objects that run once and end, such as jobs. They get the argument
// wait_for_completion, stay in state once the API has purged them, and are sent
// Delete only while running. Status.Ready lists the statuses of a started run,
// and Status.Failed those of one that ended badly.
type Run struct {
	Succeeded []string
}

// Lifecycle switches on the arguments that control create and destroy.
type Lifecycle struct {
	// Adopt adds adopt_existing_on_create. It needs a Lookup.
	Adopt bool
	// Keep adds keep_on_destroy.
	Keep bool
	// Suspend and Resume, or Steps in their place, add suspend_on_destroy.
	Suspend, Resume *Operation
	// SuspendByDefault makes that argument default to true, and adds
	// delete_on_destroy, without which destroy never deletes.
	SuspendByDefault bool
	// NeverReplace is a reason. It turns a change that would replace the object
	// into a plan error.
	NeverReplace string
}

// Timeouts are a resource's default time limits. Zero means one hour.
type Timeouts struct {
	Create, Update, Delete time.Duration
	// Argument names a string argument to add, which sets all three where the
	// timeouts block does not.
	Argument string
}

// DataSource declares a data source.
type DataSource struct {
	Name        string
	Description string
	Deprecated  string
	Attributes  []Attribute
	Rules       []Rule
	// Read with a Listing gives the first page, holding the items of all pages.
	Read *Operation
	// List and Lookup find the object when the user gives its name in place of
	// the parameters of Read.
	List   *Operation
	Lookup *Lookup
}

// Action declares an operation that users can invoke, in Terraform 1.14 and later.
type Action struct {
	Name        string
	Description string
	Attributes  []Attribute
	Rules       []Rule
	Call        *Operation
	// Resource names what the action works on. Attributes must then include that
	// resource's Identity under the same names, and the action waits until the
	// object's status is one of Until, if any are given.
	Resource string
	Until    []string
}
