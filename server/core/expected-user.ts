/** The header in which a browser tab names the person whom it was loaded for, percent-encoded. */
export const expectedUserHeader = "assent-expected-user";
