/* Nothing unwinds, and a release image has no symbols for a backtrace, so its unwind tables are dead weight.
   The C compiler's start-up code refers to the two ends of the table. */
SECTIONS {
    /DISCARD/ : { EXCLUDE_FILE(*crtbegin*.o *crtend*.o) *(.eh_frame .gcc_except_table*) }
} INSERT BEFORE .text;
