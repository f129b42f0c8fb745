package argv

import (
	"slices"

	"ringi/internal/rule/shell/scan"
)

// MessageFlags lists the flags that hold the message which a cloud's command publishes, queues or mails.
func MessageFlags(program string, o Options) []Flag {
	const (
		services = "sns sqs ses sesv2 events kinesis firehose pubsub"
		verbs    = "publish publish-batch send-message send-message-batch send-email send-raw-email send-templated-email put-events put-record put-records"
		flags    = "--message --subject --text --html --content --raw-message --template-data --message-body --message-attributes --attribute " +
			"--entries --publish-batch-request-entries --data --record --records --cli-input-json"
	)
	has := func(list string) bool {
		return slices.ContainsFunc(o.Operands, func(operand Operand) bool { return scan.InList(list, operand.Text) })
	}
	if program != "aws" && program != "gcloud" || !has(services) || !has(verbs) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(o.Flags), func(f Flag) bool { return f.Value == "" || !scan.InList(flags, f.Name) })
}
