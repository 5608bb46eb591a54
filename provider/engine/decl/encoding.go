package decl

// Style is how a parameter or a form's field is written.
type Style uint8

// The styles. OpenAPI's delimited styles are Usual with a Separator, and to explode is to have none.
const (
	Usual      Style = iota // "simple" in a path or a header, and "form" elsewhere
	Label                   // .a,b
	Matrix                  // ;name=a,b
	DeepObject              // name[key]=a
	AsJSON                  // the value's JSON text
	Unescaped               // a cookie without percent-encoding
)

// FormField says how one property goes into a form, where that is not the usual way.
type FormField struct {
	Name string
	// Style, Separator and Reserved are those of a Param.
	Style     Style
	Separator string
	Reserved  bool
	// ContentType takes their place, and is that of each member of a list.
	ContentType string
	// File sends the value as a file. With Whole it is all of the body.
	File, Whole bool
}

// File makes an attribute stand for a file in request bodies.
type File struct {
	// Content and Path are the root attributes of which one gives the file.
	Content, Path string
	// Digest makes the attribute the file's SHA-256, which each plan computes. Otherwise it is Content itself.
	Digest bool
}
