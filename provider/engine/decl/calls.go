package decl

// BodyPart is one place in a request's body, with what fills it.
type BodyPart struct {
	// At starts at the whole body. It is empty for the body itself.
	At Path
	// Attribute is the attribute path that gives the value; Value is a JSON literal in its place.
	Attribute, Value string
}

// Condition tests one attribute. Without Values it holds for any that is not empty or false.
type Condition struct {
	Attribute string
	// Values are strings without quotes. An empty one stands for null too.
	Values []string
}

// Match is one value by which an object is told from the other elements of an array.
type Match struct {
	// At starts at the element. It is empty for an array of plain names.
	At        Path
	Attribute string
}

// Refusal describes answers with a status that is no success.
type Refusal struct {
	Status int
	// Message, if set, has to be part of the API's explanation, in any case.
	Message string
}
