package lifecycle

import (
	"os"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// variables are the environment variables that an argument falls back to, in order.
func (c *Provider) variables(argument string) []string {
	for _, env := range c.Decl.Env {
		if env.Argument == argument {
			return env.Variables
		}
	}
	return []string{strings.ToUpper(c.Decl.Name + "_" + argument[strings.LastIndex(argument, ".")+1:])}
}

func (c *Provider) namesVariables(argument string) bool {
	return slices.ContainsFunc(c.Decl.Env, func(env decl.Env) bool { return env.Argument == argument })
}

// variable is the first of variables, or empty.
func (c *Provider) variable(argument string) string {
	if all := c.variables(argument); len(all) > 0 {
		return all[0]
	}
	return ""
}

func (c *Provider) variableDocs(argument string) string {
	if c.variable(argument) == "" {
		return ""
	}
	return " Can also be set with the environment variable `" + strings.Join(c.variables(argument), "`, or else `") + "`."
}

// mention names an argument in a message, with its variable.
func (c *Provider) mention(argument string) string {
	if c.variable(argument) == "" {
		return argument
	}
	return argument + " (or " + c.variable(argument) + ")"
}

func (c *Provider) fromEnvironment(argument string) string {
	for _, name := range c.variables(argument) {
		if text := c.getenv(name); text != "" {
			return text
		}
	}
	return ""
}

// withEnvironment fills the string arguments that the provider block leaves unset.
func (c *Provider) withEnvironment(config tree.Value) tree.Value {
	var fill func(parent *tree.Node, at tree.Place)
	fill = func(parent *tree.Node, at tree.Place) {
		for _, n := range parent.Children {
			path := string(at.Child(n.Name))
			given := config.At(path)
			switch text := c.fromEnvironment(path); {
			case n.Type == decl.Object && at == "":
				fill(n, tree.Place(n.Name))
			case n.Type == decl.String && text != "" && !given.Unknown() && given.Text == "":
				config = config.With(path, tree.ScalarOf(text))
			case given.Null() && n.DefaultValue.Known():
				config = config.With(path, n.DefaultValue)
			}
		}
	}
	fill(c.Arguments, "")
	return config
}

func (c *Provider) getenv(name string) string {
	if c.Process.Getenv != nil {
		return c.Process.Getenv(name)
	}
	return os.Getenv(name)
}
