package decl

import "time"

// UpdateStyle is what the body of an update holds.
type UpdateStyle uint8

// The update styles.
const (
	FullUpdate UpdateStyle = iota // every updatable value, unmanaged ones as the API has them
	MergePatch                    // the changed values, with null for a removed one
	JSONPatch                     // the same changes, as the operations of RFC 6902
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
	// Refusals count at once too, and Empty has an answer without an object count.
	Refusals []Refusal
	Empty    bool
	// Marker is where the answer for a deleted object has a value that is not empty.
	Marker Path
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
	// DeleteWarning is shown by each plan that creates, changes or destroys an object which destroy would delete.
	DeleteWarning string
}

// Timeouts are a resource's default time limits. Zero means one hour.
type Timeouts struct {
	Create, Update, Delete time.Duration
	// Argument names a string argument to add, which sets all three where the
	// timeouts block does not.
	Argument string
	// Read, if set, also adds read to the timeouts block.
	Read time.Duration
}
