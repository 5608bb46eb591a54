package cli

import "github.com/spf13/cobra"

func (a *App) mockCommand() *cobra.Command   { return &cobra.Command{Use: "mock"} }
func (a *App) verifyCommand() *cobra.Command { return &cobra.Command{Use: "verify"} }
