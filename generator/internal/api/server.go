package api

import "github.com/tfsmith/tfsmith/generator/internal/diag"

// Server is a base URL, in which {name} stands for one of Variables.
type Server struct {
	Pos       diag.Pos
	URL       string
	Variables []ServerVariable
}

// ServerVariable is a part of a base URL that users choose.
type ServerVariable struct {
	Name, Default, Description string
	Enum                       []string
}

// Requirement names a security scheme that an operation needs.
type Requirement struct {
	Scheme string
	Scopes []string
}
