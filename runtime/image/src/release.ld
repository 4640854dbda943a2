/* Nothing unwinds, and a release image has no symbols for a backtrace, so its unwind tables are dead weight. */
SECTIONS {
    /DISCARD/ : { *(.eh_frame .gcc_except_table*) }
} INSERT BEFORE .text;
