package description

// StateChange is one change to stored state.
type StateChange struct {
	// At leads to the values to change: attribute names joined by dots, with "*"
	// for every member of a list, set or map. It uses the names that the steps
	// before this one have left.
	At string     `json:"at"`
	Do Conversion `json:"do"`
	// To is the new name, for Rename. For Move it is a path, from the root or from the last "*" of At.
	To string `json:"to,omitempty"`
}

// Conversion is what a StateChange does to a value. Null stays null, and a value that
// does not fit is an error.
type Conversion string

// The conversions.
const (
	Rename    Conversion = "rename"
	Move      Conversion = "move"
	Remove    Conversion = "remove"
	ToString  Conversion = "to_string"  // from a number or a bool
	ToNumber  Conversion = "to_number"  // from a string
	ToInteger Conversion = "to_integer" // from a string
	ToBool    Conversion = "to_bool"    // from a string
	ToJSON    Conversion = "to_json"    // from a value that holds no object
	FromJSON  Conversion = "from_json"  // to the string, number or bool that the text holds
	Wrap      Conversion = "wrap"       // to a list or a set of one
	Unwrap    Conversion = "unwrap"     // from a list or a set of at most one
	ToBlock   Conversion = "to_block"   // as Wrap, for an object that gets a Wrapper
	FromBlock Conversion = "from_block" // as Unwrap, for an object that has one
	ToSet     Conversion = "to_set"     // from a list without repeats
	ToList    Conversion = "to_list"    // from a set
)
