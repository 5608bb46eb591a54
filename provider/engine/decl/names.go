package decl

// Each String gives the name of the constant.

func (t Type) String() string {
	return [...]string{String: "String", Integer: "Integer", Number: "Number", Bool: "Bool", JSON: "JSON", Object: "Object", List: "List", Set: "Set", Map: "Map"}[t]
}

func (m Mode) String() string {
	return [...]string{Computed: "Computed", Optional: "Optional", Required: "Required"}[m]
}

func (b BlockForm) String() string {
	return [...]string{NoBlock: "NoBlock", ListBlock: "ListBlock", SetBlock: "SetBlock", SingleBlock: "SingleBlock", AttributeBlock: "AttributeBlock"}[b]
}

func (k RuleKind) String() string {
	return [...]string{ExactlyOneOf: "ExactlyOneOf", AtMostOneOf: "AtMostOneOf", Ascending: "Ascending", Selects: "Selects", AtLeastOneOf: "AtLeastOneOf", Needs: "Needs"}[k]
}

func (l Location) String() string {
	return [...]string{InPath: "InPath", InQuery: "InQuery", InHeader: "InHeader", InServer: "InServer", InCookie: "InCookie"}[l]
}

func (s Style) String() string {
	return [...]string{Usual: "Usual", Label: "Label", Matrix: "Matrix", DeepObject: "DeepObject", AsJSON: "AsJSON", Unescaped: "Unescaped"}[s]
}

func (s PagingStyle) String() string {
	return [...]string{OnePage: "OnePage", PageToken: "PageToken", PageNumber: "PageNumber", Offset: "Offset", NextURL: "NextURL", LinkHeader: "LinkHeader"}[s]
}

func (s UpdateStyle) String() string {
	return [...]string{FullUpdate: "FullUpdate", MergePatch: "MergePatch", JSONPatch: "JSONPatch"}[s]
}

func (k AuthKind) String() string {
	return [...]string{Bearer: "Bearer", APIKey: "APIKey", Basic: "Basic", ClientCredentials: "ClientCredentials", TokenExchange: "TokenExchange"}[k]
}
